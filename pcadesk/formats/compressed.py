"""One file of any format, compressed with gzip, bzip2 or xz."""

import re
from importlib import import_module

from pcadesk.base.progress import part
from pcadesk.base.translation import tr
from pcadesk.formats.format import Contents, Format, Request
from pcadesk.formats.unpacking import unpacked

# The module that unpacks each kind, by a pattern of its first bytes.
_MODULES = {rb"\x1f\x8b\x08": "gzip", rb"BZh[1-9]1AY&SY": "bz2", rb"\xfd7zXZ\x00": "lzma"}


def _module(request: Request) -> str | None:
    return next((name for pattern, name in _MODULES.items() if re.match(pattern, request.head)), None)


def _read(request: Request) -> Contents:
    size, unpacking = request.path.stat().st_size, part(request.progress, 0, 0.4)
    with request.path.open("rb") as file:
        opener = import_module(str(_module(request))).open
        with unpacked(lambda: opener(file), request.path.stem, lambda: unpacking(file.tell() / size)) as path:
            return request.read_inner(path, part(request.progress, 0.4, 1))


FORMAT = Format(
    "compressed",
    tr("gzip, bzip2 and xz"),
    (".gz", ".bz2", ".xz"),
    lambda request: bool(_module(request)),
    _read,
    frozenset(),
)
