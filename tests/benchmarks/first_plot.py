"""Runs `pcadesk FILE` with fresh settings, and ends the process once a scores plot has been painted.

It imports no part of the window early, so that the launch goes as it does for a user.
"""

import os
import sys
from pathlib import Path

from pcadesk.cli import main
from pcadesk.gui import launch

source, load_window = Path(sys.argv[1]), launch.load_window


def watched_window():
    run = load_window()
    from PySide6.QtCore import QSettings, QTimer

    from pcadesk.figure.marks import Points
    from pcadesk.gui import application
    from pcadesk.gui.canvas.surface import Surface

    def painted(surface, *arguments, paint=Surface.drawForeground):
        paint(surface, *arguments)
        if any(isinstance(m, Points) and m.ids and m.ids.kind == "rows" for m in surface.figure.marks):
            QTimer.singleShot(0, lambda: os._exit(0))

    def settings(*_):
        fresh = QSettings(str(source.with_suffix(".ini")), QSettings.Format.IniFormat)
        fresh.setValue("recovery/folder", str(source.parent))
        return fresh

    Surface.drawForeground, application.QSettings = painted, settings
    return run


launch.load_window = watched_window
main([str(source)])
sys.exit("The window closed without a scores plot.")
