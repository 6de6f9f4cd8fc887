"""Formats that are known but not read. Each is refused by name, with a way to convert it."""

import re
from typing import NamedTuple

from pcadesk.base.errors import PcadeskError
from pcadesk.formats.format import Request


class _Refusal(NamedTuple):
    name: str
    signature: bytes  # a pattern that the file's first bytes match
    advice: str


_SAVE = "Save the table as CSV or xlsx."
_REFUSALS = (
    _Refusal("a PDF document", rb"%PDF", _SAVE),
    _Refusal("a picture", rb"\x89PNG|\xff\xd8\xff", _SAVE),
    _Refusal("compressed", rb"\x1f\x8b", _SAVE),
)


def refuse_known(request: Request) -> None:
    for name, signature, advice in _REFUSALS:
        if re.match(signature, request.head, re.DOTALL):
            raise PcadeskError(f"The file is {name}, which pcadesk does not read. {advice}")
