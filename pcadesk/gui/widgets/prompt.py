"""A small dialog that asks for a name."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import ok_and_cancel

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
