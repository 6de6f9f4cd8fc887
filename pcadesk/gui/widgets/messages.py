"""Message boxes: failures and questions."""

import logging
import traceback
from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QMessageBox, QWidget

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.gui.widgets.text import unmnemonic

_log = logging.getLogger("pcadesk")


def show(dialog: QDialog) -> None:
    """Open a modal dialog without a nested event loop, and free it when it closes."""
    for box in dialog.children():
        for button in box.buttons() if isinstance(box, QDialogButtonBox) else ():
            button.setIcon(QIcon())  # Fusion's own pictures on OK and Cancel match nothing else here
    dialog.finished.connect(dialog.deleteLater)
    fit_screen(dialog)
    dialog.open()


def room(widget: QWidget) -> QSize:
    """What the screen has for a window, less its title bar and borders, which are not yet known."""
    return widget.screen().availableSize() - QSize(8, 40)


def fit_screen(dialog: QDialog) -> None:
    """Qt does so itself only for a dialog that has asked for no size."""
    if dialog.testAttribute(Qt.WidgetAttribute.WA_Resized):
        dialog.resize(dialog.size().boundedTo(room(dialog)))


def show_failure(parent: QWidget, error: BaseException) -> None:
    if isinstance(error, PcadeskError):
        show(_box(parent, QMessageBox.Icon.Warning, str(error)))
        return
    _log.error("Unexpected failure", exc_info=error)  # not shown
    cause = (
        tr("There is not enough memory for this.")
        if isinstance(error, MemoryError)
        else tr("Something went wrong.")
    )
    box = _box(
        parent, QMessageBox.Icon.Critical, sentences(cause, tr("Your work is still open, and can be saved."))
    )
    box.setDetailedText("".join(traceback.format_exception(error)))
    show(box)


def tell(parent: QWidget, text: str) -> None:
    show(_box(parent, QMessageBox.Icon.Information, text))


def ask(parent: QWidget, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """Ask with a button for each answer, the first being the default, and Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = {box.addButton(unmnemonic(a), QMessageBox.ButtonRole.AcceptRole): a for a in answers}
    box.setDefaultButton(next(iter(buttons)))
    box.addButton(QMessageBox.StandardButton.Cancel)

    def answered() -> None:
        for button, answer in buttons.items():
            if button is box.clickedButton():
                answers[answer]()

    box.finished.connect(answered)
    show(box)


def open_dialogs(window: QWidget) -> list[QDialog]:
    """The modal dialogs and messages that are open over a window, or over one of its dialogs."""
    dialogs = [child for child in window.children() if isinstance(child, QDialog) and child.isVisible()]
    return [each for dialog in dialogs if dialog.isModal() for each in (*open_dialogs(dialog), dialog)]


def has_message(window: QWidget) -> bool:
    return any(isinstance(dialog, QMessageBox) for dialog in open_dialogs(window))


def cancel_dialogs(window: QWidget) -> None:
    """Cancel every open menu, dialog and question. Messages that only tell something stay to be read."""
    if menu := QApplication.activePopupWidget():
        menu.close()
    for dialog in open_dialogs(window):
        if not isinstance(dialog, QMessageBox) or dialog.icon() == QMessageBox.Icon.Question:
            dialog.reject()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "pcadesk", "", parent=parent)
    if icon != QMessageBox.Icon.Question:  # Qt would add it too late to lose its picture
        box.setEscapeButton(box.addButton(QMessageBox.StandardButton.Ok))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
