"""Tells a project's file from others, and names the files that it came from. This is quick to import."""

from pathlib import Path

from pcadesk.project.changes.new_samples import new_sample_paths
from pcadesk.project.project import Project

SUFFIX = ".pcadesk"
MARK = "pcadesk.json"  # the first member, so that even a cut-off file is known for a project


def is_project(path: str | Path) -> bool:
    """By its suffix or by its first bytes."""
    if Path(path).suffix.lower() == SUFFIX:
        return True
    try:
        if not Path(path).is_file():  # reading would empty a pipe
            return False
        with Path(path).open("rb") as stream:
            head = stream.read(30 + len(MARK))
    except (OSError, ValueError):
        return False
    return head.startswith(b"PK\x03\x04") and head[30:] == MARK.encode()


def source_paths(project: Project) -> list[str]:
    """The files that its tables were read from."""
    tables = (project.table, *project.new_samples)
    own = [table.source.path for table in tables if table.source and table.source.path]
    return own + new_sample_paths(project)
