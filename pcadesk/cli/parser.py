"""The parser of the command line, which speaks the user's language."""

import argparse
import re
from typing import Any, NoReturn

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import keyword, tr

# The messages of argparse that a user can meet. In English, each is exactly its own.
_ARGPARSE_WORDS = (
    keyword("usage: "),
    keyword("positional arguments"),
    keyword("options"),
    keyword("show this help message and exit"),
    keyword("the following arguments are required: {names}", names="%s"),
    keyword("unrecognized arguments: {words}", words="%s"),
    keyword("argument {name}: {problem}", name="%(argument_name)s", problem="%(message)s"),
    keyword("expected one argument"),
    keyword("expected {count} arguments", count="%s"),
    keyword("not allowed with argument {name}", name="%s"),
    keyword("ignored explicit argument {value}", value="%r"),
    keyword("invalid {kind} value: {value}", kind="%(type)s", value="%(value)r"),
    keyword("invalid choice: {value} (choose from {choices})", value="%(value)r", choices="%(choices)s"),
)
_TRANSLATED = {str(words): words.translated for words in _ARGPARSE_WORDS}


def _gettext(message: str) -> str:
    return _TRANSLATED.get(message, message)


# argparse asks gettext's global catalogue, which does not know the language that pcadesk has chosen.
vars(argparse).update(_=_gettext, ngettext=lambda one, many, count: _gettext(one if count == 1 else many))


class Parser(argparse.ArgumentParser):
    """A mistake is one message, like any other. Options are spelled in full: a new one breaks no script."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # -9,99 is a value, as from Python 3.14

    def error(self, message: str) -> NoReturn:
        raise PcadeskError(
            tr(
                "{problem}. See “{command} --help”.",
                problem=message[:1].upper() + message[1:],
                command=self.prog,
            )
        )
