"""Runs saves and exports off the GUI thread, so that none cancels or overtakes another."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pcadesk.gui.desk import Desk
from pcadesk.progress import Progress

T = TypeVar("T")

WRITES = "write "  # how the name of each such lane begins
CHANGES = "change "


def write(
    desk: Desk, label: str, path: Path, work: Callable[[Progress], T], done: Callable[[T], object]
) -> None:
    """Each file has a lane of its own, in which a second job waits for the first."""
    lane = lane_of(path)
    after(desk, (lane,), lambda: desk.runner.run(lane, label, work, done))


def lane_of(path: Path) -> str:
    return f"{WRITES}“{path.resolve()}”"


def after(desk: Desk, lanes: tuple[str, ...], then: Callable[[], object]) -> None:
    """Calls `then` as soon as no job runs in a lane whose name begins with one of `lanes`."""
    waiting = True

    def look() -> None:
        nonlocal waiting
        if waiting and not busy(desk, lanes):
            waiting = False  # `then` may start a job, and so bring us back here
            desk.runner.changed.disconnect(look)
            then()

    desk.runner.changed.connect(look)
    look()


def busy(desk: Desk, lanes: tuple[str, ...]) -> bool:
    return any(lane.startswith(lanes) for lane in desk.runner.jobs)
