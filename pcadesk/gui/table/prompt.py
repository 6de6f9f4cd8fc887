"""Small windows that ask for a name or a choice."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QMenu, QWidget

from pcadesk.gui.dialogs import messages

_Button = QDialogButtonBox.StandardButton


def prompt(
    parent: QWidget,
    title: str,
    fields: Mapping[str, QWidget],
    accepted: Callable[[], object],
    required: QLineEdit,
) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(360)
    form, buttons = QFormLayout(dialog), ok_and_cancel(dialog)
    for label, field in fields.items():
        form.addRow(label, field)
    form.addRow(buttons)
    required.textChanged.connect(lambda text: buttons.button(_Button.Ok).setEnabled(bool(text.strip())))
    required.textChanged.emit(required.text())
    required.selectAll()
    required.setFocus()
    dialog.accepted.connect(accepted)
    messages.show(dialog)


def ok_and_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def popup_menu(parent: QWidget) -> QMenu:
    """An empty menu that is freed once it has closed."""
    menu = QMenu(parent, toolTipsVisible=True)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu
