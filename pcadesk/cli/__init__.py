"""The command line."""

import gc
import os
import sys
from collections.abc import Sequence

from pcadesk.base.errors import PcadeskError, Question
from pcadesk.base.translation import tr, tr_as
from pcadesk.base.words import sentences
from pcadesk.cli import console

_COMMANDS = ("inspect", "reduce", "assess", "steps", "apply", "compress", "plot", "report")
_MENDABLE, _INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and gives the exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words == ["--read-workbook"]:  # how a bundle, which has no `python`, starts its workbook reader
        from pcadesk.formats.workbook.process import serve

        return serve()
    console.prepare()
    try:
        return _run(words)
    except PcadeskError as error:
        console.say(f"pcadesk: {sentences(str(error), _options(error))}")
    except MemoryError:
        console.say("pcadesk: " + tr("There is not enough free memory for this table."))
    except console.PipeClosed:
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    return _MENDABLE


def _options(error: PcadeskError) -> str:
    """A question names the options that answer it."""
    from pcadesk.cli.arguments import flag_of
    from pcadesk.prepare.problems import CellQuestion

    if isinstance(error, Question):
        given = (each for answer in error.answers for each in answer.options.items())
        answers = [_written(flag_of(name), value) for name, value in given]
    elif isinstance(error, CellQuestion):
        answers = [f"{flag_of(name)} {value}" for name, value in error.answers]
    else:
        return ""
    return tr("Answer with {answers}.", answers=tr_as("between answers", " or ").join(answers))


def _written(flag: str, value: object) -> str:
    if isinstance(value, bool):
        return flag if value else flag.replace("--", "--no-")
    return f'{flag} "{value[0] if isinstance(value, tuple) else value}"'


def _run(words: list[str]) -> int:
    # Idle BLAS threads spin for 2 to this power of cycles. By default they hold the cores that reading needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    if not words or (len(words) == 1 and words[0] not in _COMMANDS and not words[0].startswith("-")):
        from pcadesk.gui.launch import launch

        return launch(words[0] if words else None)
    if words == ["--version"]:
        from importlib.metadata import version

        console.show(f"pcadesk {version('pcadesk')}")
        return 0
    gc.set_threshold(200_000)  # the imports make many objects, and no garbage
    from pcadesk.cli.commands import run

    run(words)
    return 0
