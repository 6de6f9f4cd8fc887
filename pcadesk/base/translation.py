"""Gives each message in the user's language, from the gettext catalogues in resources/languages."""

import gettext
import os
from functools import cache
from pathlib import Path
from typing import Any

from pcadesk.base.assets import asset

DOMAIN = "pcadesk"
VARIABLE = "PCADESK_LANGUAGE"


@cache
def catalogue() -> gettext.NullTranslations:
    """Titles and labels are translated as their modules are imported, so a process has one language."""
    chosen = os.environ.get(VARIABLE)
    return gettext.translation(DOMAIN, asset("languages"), [chosen] if chosen else None, fallback=True)


def language() -> str:
    """The code of the language in use, such as `zh_CN`."""
    return catalogue().info().get("language", "en")


def translated_file(folder: Path, name: str) -> Path:
    """The file of that name in the language's subfolder, or else the English one."""
    translated = folder / language() / name
    return translated if translated.exists() else folder / name


def tr(message: str, /, **fields: Any) -> str:
    """A whole sentence or label, with its named fields filled in: `tr("No file “{name}”.", name=name)`."""
    return catalogue().gettext(message).format(**fields)


def tr_count(one: str, many: str, count: int, /, **fields: Any) -> str:
    """The form of a message that agrees with `count`, which is a field too."""
    return catalogue().ngettext(one, many, int(count)).format(count=count, **fields)


def tr_as(context: str, message: str, /, **fields: Any) -> str:
    """For an English word with several meanings: `tr_as("of a questionnaire", "Scale")`."""
    return catalogue().pgettext(context, message).format(**fields)


class Keyword(str):
    """A heading or a status word: English in data files and scripts, and translated where it is shown."""

    translated: str


def keyword(message: str, /, **fields: Any) -> Keyword:
    word = Keyword(message.format(**fields))
    word.translated = tr(message, **{name: shown(value) for name, value in fields.items()})
    return word


def keyword_as(context: str, message: str, /) -> Keyword:
    word = Keyword(message)
    word.translated = tr_as(context, message)
    return word


def shown(text: Any) -> Any:
    """A Keyword in the user's language. Anything else, such as a name from the data, stays as it is."""
    return text.translated if isinstance(text, Keyword) else text
