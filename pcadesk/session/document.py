"""A Document: one project from the moment that it is opened until it is closed or replaced."""

from dataclasses import dataclass
from pathlib import Path

from pcadesk.session.history import History


@dataclass(eq=False)
class Document:
    """Jobs belong to the Document under which they were started. The start page has an empty one."""

    history: History | None = None
    path: Path | None = None  # of the project file
    stamp: str = ""  # of that file, as this window last read or wrote it
    saved_revision: object = None  # the step of the history that the file holds
