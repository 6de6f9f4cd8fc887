"""Unpacks a stream into a scratch file. No name from an archive is ever used as a path."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.formats.limits import check_unpacked

DAMAGED = tr("The archive is damaged or incomplete, or packed in an unusual way. Try to unpack it yourself.")

_BLOCK = 1 << 22  # bytes


@contextmanager
def unpacked(opener: Callable[[], IO[bytes]], name: str, report: Callable[[], None]) -> Iterator[Path]:
    """A file that lasts as long as the block. Of `name` it keeps only the suffix."""
    from tempfile import TemporaryDirectory

    suffix = re.search(r"\.[A-Za-z0-9]{1,10}\Z", name)
    with TemporaryDirectory(prefix="pcadesk-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, f"unpacked{suffix[0] if suffix else ''}")
        with path.open("wb") as file:
            for block in _blocks(opener):
                check_unpacked(file.tell() + len(block))
                file.write(block)
                report()
        yield path


def _blocks(opener: Callable[[], IO[bytes]]) -> Iterator[bytes]:
    try:
        with opener() as stream:
            yield from iter(lambda: stream.read(_BLOCK), b"")
    except Exception as error:  # each decompressor has errors of its own
        raise PcadeskError(DAMAGED) from error
