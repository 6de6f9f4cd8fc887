"""Opens the window, or says why it cannot."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path

from pcadesk.base.errors import PcadeskError
from pcadesk.gui import system

# In seconds. A busy worker would otherwise keep the window waiting 5 ms at each of its many calls into Qt.
SWITCH_INTERVAL = 0.0005


def launch(path: str | None = None) -> int:
    """Run until the window closes, and return the exit status.

    Nothing that is imported before this may translate a text as it loads, since no language is chosen yet.
    """
    if system.lacks_display():
        raise PcadeskError(system.no_display())
    system.reach_fcitx()
    gc.disable()  # the imports make no garbage, and afterwards the Runner collects it
    try:
        from PySide6.QtCore import QSettings

        from pcadesk.gui.app.language import choose_language

        choose_language(QSettings("pcadesk", "pcadesk"))  # before the imports translate their labels
        from pcadesk.gui.head_start import head_start

        reader = head_start(Path(path).absolute()) if path else None
        run = load_window()
    except ImportError as error:
        raise PcadeskError(system.diagnosis(str(error))) from error
    gc.freeze()  # or the first collection would go through every object of every module
    sys.setswitchinterval(SWITCH_INTERVAL)
    return run(path, reader)


def load_window() -> Callable[..., int]:
    from pcadesk.gui.application import run

    return run
