"""Reads the file of the command line while the window's modules are still loading."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pcadesk.base.progress import Progress, silent
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.formats.read import SUFFIXES, read_table

Reader = Callable[[ReadOptions, Progress], Table]


def head_start(path: Path) -> Reader | None:
    """A reader whose first call takes over the reading that is under way. Only for a table's file."""
    if path.suffix.lower() not in SUFFIXES:
        return None
    listener: Progress = silent
    thread = ThreadPoolExecutor(1, "pcadesk-head-start")
    under_way = [thread.submit(read_table, path, ReadOptions(), lambda share: listener(share))]
    thread.shutdown(wait=False)

    def read(options: ReadOptions, progress: Progress) -> Table:
        nonlocal listener
        if not under_way:  # the user has answered a question about the file
            return read_table(path, options, progress)
        listener = progress  # through which it can be cancelled
        return under_way.pop().result()

    return read
