"""Hands an export the Result of the project as it is now, and never an older one."""

from collections.abc import Callable
from pathlib import Path

from pcadesk.base.progress import Progress
from pcadesk.gui import fitting
from pcadesk.gui.desk import CHANGES, Desk
from pcadesk.gui.dialogs import messages
from pcadesk.gui.files.writing import write
from pcadesk.plots.parts.plot import Scene
from pcadesk.session.session import scene_of


def with_scene(desk: Desk, then: Callable[[Scene], object]) -> None:
    """Waits for a refit that is under way."""
    session, history = desk.session, desk.session.history

    def go() -> None:
        if session.history is history and (result := session.current):
            then(scene_of(session, result))
        else:
            why = session.problem or "The results are out of date."
            messages.tell(desk.window, f"Nothing was exported. {why}")

    desk.runner.after((fitting.LANE, CHANGES), go)


def export(desk: Desk, path: Path, work: Callable[[Progress], object]) -> None:
    write(desk, "Exporting", path, work, lambda _: desk.say(f"Exported “{path.name}”."))


def export_scene(desk: Desk, path: Path, work: Callable[[Scene, Progress], object]) -> None:
    with_scene(desk, lambda scene: export(desk, path, lambda progress: work(scene, progress)))
