"""Opens the real window, and times what follows an act in it."""

import os
import sys
import time
from contextlib import contextmanager
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from pcadesk.gui.launch import SWITCH_INTERVAL
from pcadesk.gui.window.main import Window
from pcadesk.project.changes.assignments import new_project
from tests.benchmarks import data

STALL_MS = 100


def find_screen():
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"


@contextmanager
def opened(rows=0, columns=0):
    """A window of 1366×768 on a generated table with labels and groups, and a folder for its files."""
    find_screen()
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    (QApplication.instance() or QApplication([])).setStyle("Fusion")
    with data.scratch() as folder:
        settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        settings.setValue("recovery/folder", str(folder))
        settings.setValue("files/folder", str(folder))
        window = Window(settings)
        window.resize(1366, 768)
        window.show()
        if rows:
            window.session.open(new_project(data.table_of(data.generated(rows, columns), labelled=True)))
        waited(window, lambda: None)
        yield window, folder
        window.shut_down()
        window.session.close()
    sys.setswitchinterval(usual)


def waited(window, act, path=None):
    """Seconds from the act until all that follows from it is painted, and the longest stall meanwhile.

    Dialogs are accepted as they are, and a file dialog is given `path`. Any message is a failure.
    """
    loop, beat, beats, said = QEventLoop(), QTimer(interval=2), [time.perf_counter()], []

    def check():
        beats.append(time.perf_counter())
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            said.append(dialog.text())
            dialog.reject()
        elif dialog:
            if isinstance(dialog, QFileDialog):
                dialog.focusWidget().setText(str(path))
            dialog.accept()
        elif not any(lane != "recovery" for lane in window.context.runner.jobs):
            loop.quit()

    beat.timeout.connect(check)
    beat.start()
    act()
    loop.exec()
    beat.stop()
    QApplication.processEvents()
    beats.append(time.perf_counter())
    if said or window.session.problem:
        raise SystemExit(f"The window said: {said or window.session.problem}")
    return beats[-1] - beats[0], max(np.diff(beats))


def typical(window, act, repeats=5):
    """The median time and stall of `act(1)`, `act(2)`…"""
    runs = [waited(window, lambda run=run: act(run)) for run in range(1, repeats + 1)]
    return map(median, zip(*runs, strict=True))
