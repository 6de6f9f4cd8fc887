"""The program in every bundle: pcadesk, and `--self-test FOLDER` for what cannot be checked from outside."""

import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from pcadesk.cli import main

if TYPE_CHECKING:
    from pcadesk.gui.window.main import Window

_PATIENCE = 120  # seconds for one step


def self_test(folder: Path) -> None:
    """Shows every sample, plot, tab and page of the manual, and leaves a picture of each in the folder."""
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication

    from pcadesk.gui.app.language import translate_qt
    from pcadesk.gui.window.main import Window

    folder.mkdir(parents=True, exist_ok=True)
    application, failures = QApplication([]), list[BaseException]()
    application.setStyle("Fusion")
    translate_qt(application)
    sys.excepthook = lambda kind, error, trace: failures.append(error)  # Qt would print it and carry on
    settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("recovery/folder", str(folder / "recovery"))
    window = Window(settings)
    try:
        window.show()
        for step in (_check_icons, _write_words, _show_samples, _show_plots, _show_manual):
            step(window, folder)
    finally:
        sys.excepthook = sys.__excepthook__
        window.shut_down()
    if failures:
        raise failures[0]


def _check_icons(window: "Window", folder: Path) -> None:
    from PySide6.QtGui import QIcon

    from pcadesk.base.assets import asset

    for icon in (QIcon(str(asset("icons", "pcadesk.svg"))), window.context.actions["open"].icon()):
        assert not icon.pixmap(32).isNull(), "An icon cannot be drawn."
    _picture(window, folder / "start.png")


def _write_words(window: "Window", folder: Path) -> None:
    """So that their language can be judged from outside."""
    from PySide6.QtWidgets import QDialogButtonBox

    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    words = {
        "Qt's Cancel button": buttons.buttons()[0].text(),
        "The command that opens a file": window.context.actions["open"].text(),
        **{f"Menu {at}": menu.text() for at, menu in enumerate(window.menuBar().actions(), 1)},
    }
    (folder / "words.json").write_text(json.dumps(words), "ascii")


def _show_samples(window: "Window", folder: Path) -> None:
    from pcadesk.gui.window.samples import SAMPLES

    for sample in reversed(SAMPLES):
        window.documents.open(sample.path)
        _picture(window, folder / f"sample-{sample.path.stem}.png")
        assert window.session.current, f"{sample.path.name} was not fitted."
        assert sample.path.name in window.windowTitle(), f"{sample.path.name} was not opened."


def _show_plots(window: "Window", folder: Path) -> None:
    from pcadesk.plots import PLOTS

    window.session.select(window.session.project.table.row_ids[:20], [])
    for tab_id in window.pages.tabs:
        window.pages.show_page(tab_id)
        _picture(window, folder / f"tab-{tab_id}.png")
    window.pages.show_page("overview")  # the last tab is for several analyses, and there is only one
    result = window.session.current
    for name in (name for name, plot in PLOTS.items() if result and plot.needs.is_met(result)):
        panel = window.pages.show_plot(name)
        _picture(window, folder / f"plot-{name}.png")
        assert panel.canvas.figure.marks, f"The {name} plot is empty: {panel.canvas.figure.message}"


def _show_manual(window: "Window", folder: Path) -> None:
    from pcadesk.gui.window.manual import Manual

    manual = Manual(window)
    manual.show()
    for page in reversed(range(manual.contents.count())):
        manual.contents.setCurrentRow(page)
        assert manual.browser.toPlainText(), f"Page {page + 1} of the manual is empty."
    manual.grab().save(str(folder / "manual.png"))


def _picture(window: "Window", path: Path) -> None:
    """Once the window has finished its work."""
    from PySide6.QtWidgets import QApplication, QMessageBox

    from pcadesk.gui.widgets.messages import open_dialogs

    deadline = time.monotonic() + _PATIENCE
    QApplication.processEvents()
    while window.context.runner.jobs:
        assert time.monotonic() < deadline, f"The window is still busy before {path.name}."
        time.sleep(0.005)
        QApplication.processEvents()
    QApplication.processEvents()
    box = next((dialog for dialog in open_dialogs(window) if isinstance(dialog, QMessageBox)), None)
    assert box is None, f"{box.text()}\n{box.detailedText()}"
    assert window.grab().save(str(path)), f"{path} cannot be written."


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--self-test", folder]:
            self_test(Path(folder))
        case _:
            sys.exit(main())
