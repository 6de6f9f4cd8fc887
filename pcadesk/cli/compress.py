"""`pcadesk compress`: rebuilds one picture from k components, and gives the error and the saving."""

from argparse import Namespace
from math import isfinite
from typing import Any

from pcadesk.base.words import counted
from pcadesk.cli import console
from pcadesk.cli.arguments import add_input
from pcadesk.cli.loading import analysed, check_output
from pcadesk.formats.writing.files import suffix_of
from pcadesk.project.archive.file import source_paths


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "compress",
        help="rebuild one picture from a few components",
        description="Rebuilds a picture from -k components, and gives the error and the saving.",
    )
    parser.add_argument("-o", "--output", metavar="OUT", help="the rebuilt picture: .png, .tif or .jpg")
    parser.add_argument("--json", action="store_true", help="print the error and the saving as JSON")
    add_input(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    from pcadesk.report.picture_file import SUFFIXES, write_picture
    from pcadesk.results.pictures.compression import compression

    if arguments.output is not None:
        check_output(arguments.output, arguments.file)
        suffix_of(arguments.output, SUFFIXES)
    found = analysed(arguments)
    with console.progress_bar("Rebuilding") as progress:
        made = compression(found.result, found.result.k, progress)
    if arguments.output is not None:
        check_output(arguments.output, *source_paths(found.project))
        write_picture(made, arguments.output)
    if arguments.json:
        figures = {name: getattr(made, name) for name in ("numbers", "stored", "saving", "error")}
        console.show_json(
            {"components": made.k, **figures, "psnr": made.psnr if isfinite(made.psnr) else None}
        )
    else:
        console.show(f"{counted(made.k, 'component')}. {made}")
