"""Runs saves and exports off the GUI thread, so that none cancels or overtakes another."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pcadesk.base.progress import Progress
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.runner import Failed

T = TypeVar("T")

WRITES = "write "  # how the name of each such lane begins


def write(
    context: AppContext,
    label: str,
    path: Path,
    work: Callable[[Progress], T],
    done: Callable[[T], object],
    failed: Failed | None = None,
) -> None:
    """Each file has a lane of its own, in which a second job waits for the first."""
    lane = lane_of(path)
    context.runner.after(
        (lane,), lambda: context.runner.run(lane, label, work, done, failed, must_finish=True)
    )


def lane_of(path: Path) -> str:
    return f"{WRITES}“{path.resolve()}”"
