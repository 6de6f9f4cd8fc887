"""The QApplication: its start, its look, files that the system hands it, and failures that nothing caught."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import TypeVar

import platformdirs
from PySide6.QtCore import QEvent, QObject, QSettings, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QFont, QFontDatabase, QFontInfo, QIcon
from PySide6.QtWidgets import QApplication

from pcadesk.base.assets import asset
from pcadesk.gui import system
from pcadesk.gui.app.language import script_fonts, translate_qt
from pcadesk.gui.head_start import Reader
from pcadesk.gui.widgets.messages import has_message, show_failure
from pcadesk.gui.window.main import Window

T = TypeVar("T")


def run(path: str | None, reader: Reader | None) -> int:
    application = _start_application()
    application.setApplicationName("pcadesk")
    application.setDesktopFileName("pcadesk")
    application.setWindowIcon(QIcon(str(asset("icons", "pcadesk.svg"))))
    application.setStyle("Fusion")  # not shown
    translate_qt(application)
    use_script_fonts()
    _log_to_file()
    window = Window(QSettings("pcadesk", "pcadesk"))
    if sys.platform == "darwin":
        application.installEventFilter(_MacFileOpener(window, path))
    application.styleHints().colorSchemeChanged.connect(window.follow_theme)
    window.closed.connect(application.exit)
    catch_failures(window)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if path:
        window.documents.open(Path(path), reader)
    window.show()
    QTimer.singleShot(0, window.documents.offer_recovery)
    return shielded(application.exec)


def use_script_fonts() -> None:
    """Qt follows the system's language. In English, it gives Chinese characters their Japanese forms."""
    if families := [family for family in script_fonts() if QFontDatabase.hasFamily(family)]:
        font = QApplication.font()
        QFont.insertSubstitutions(font.family(), [QFontInfo(font).family(), *families])


def shielded(call: Callable[[], T]) -> T:
    """Call Qt so that an exception in one of our event handlers is reported, and does not crash the process.

    PySide 6.12 takes the value of any exception for an instance, but Python 3.11 leaves that of an IndexError
    or a ZeroDivisionError a mere string, unless another exception is being handled. So one is.
    """
    if sys.version_info >= (3, 12):
        return call()
    try:
        raise Exception("No fault: this only keeps the event loop safe.")  # not shown
    except Exception:
        return call()


def catch_failures(window: Window) -> None:
    """Show any exception that escapes a slot, and carry on."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if has_message(window):  # a failure in painting repeats, and would bury the window in boxes
            logging.getLogger("pcadesk").error("Unexpected failure", exc_info=error)  # not shown
        else:
            QTimer.singleShot(0, window, lambda: show_failure(window, error))

    sys.excepthook = report


def _start_application() -> QApplication:
    """Qt aborts when its platform plug-in fails, so its messages are caught and explained."""
    qt_messages: list[str] = []

    def listen(kind: QtMsgType, context: object, message: str) -> None:
        qt_messages.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"pcadesk: {system.diagnosis(' '.join(qt_messages))}", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(listen)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return application


def _log_to_file() -> None:
    try:
        folder = platformdirs.user_log_path("pcadesk", appauthor=False, ensure_exists=True)
    except OSError:  # a home folder that cannot be written must not keep the window shut
        return
    handler = logging.FileHandler(folder / "pcadesk.log", encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger("pcadesk").addHandler(handler)


class _MacFileOpener(QObject):
    """macOS hands over a double-clicked file as an event, and repeats as one the file of the command line."""

    def __init__(self, window: Window, argument: str | None) -> None:
        super().__init__(window)
        self._window = window
        self._repeated = Path(argument).absolute() if argument else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            path, repeated = Path(event.file()).absolute(), self._repeated
            self._repeated = None
            if path != repeated:
                self._window.documents.open(path)
        return False
