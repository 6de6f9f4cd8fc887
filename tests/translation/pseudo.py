"""Runs pytest in a made-up language, in which every message is bracketed, accented and a third longer."""

import os
import sys
from pathlib import Path
from string import Formatter

import pytest

from pcadesk.base import translation
from tests.translation import catalogues

# The accents tell a translated word from an English one, even after a line is wrapped or put in a field.
_ACCENTED = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")
_PADDING = " lóngér" * 200


def pseudo(message):
    parts, length = [], 0
    for words, name, spec, _ in Formatter().parse(message):
        parts.append(words.translate(_ACCENTED).replace("{", "{{").replace("}", "}}"))
        parts.append("" if name is None else f"{{{name}:{spec}}}")
        length += len(words)
    return f"«{''.join(parts)}{_PADDING[: max(length // 3 - 2, 0)]}»"


def use(folder):
    """Before any module translates its texts."""
    messages = catalogues.marked()
    for message in filter(lambda each: each.id, messages):
        message.string = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
    path = catalogues.compiled_path(folder / "xx.po")
    path.parent.mkdir(parents=True)
    path.write_bytes(catalogues.compiled(messages))
    os.environ[translation.VARIABLE], translation.asset = "xx", lambda _: folder


if __name__ == "__main__":
    use(Path(sys.argv[1]))
    raise SystemExit(pytest.main(sys.argv[2:]))
