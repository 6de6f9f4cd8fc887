"""The page for the frame, the grid and the limits of the axes."""

from contextlib import suppress

from PySide6.QtWidgets import QLineEdit

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.figure.style.limits import LIMITS, quantity, takes_limits, typed_limits
from pcadesk.gui.documents.export.styling.draft import Draft
from pcadesk.gui.documents.export.styling.style_page import StyleForm
from pcadesk.gui.widgets.basic import made


class AxesPage(StyleForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "frame axis_width grid tick_numbers")  # not shown
        own, typed = draft.own, typed_limits(draft.own, draft.view)
        self.limits: dict[str, QLineEdit] = {}
        for option, axis in zip(LIMITS, (own.x, own.x, own.y, own.y), strict=True):
            edit = QLineEdit(str(typed.get(option.name, "")).removesuffix(".0"))
            hint = option.unset if takes_limits(axis) else tr("Only for plain numbers")
            made(edit, placeholderText=hint, enabled=takes_limits(axis)).textEdited.connect(self._set_limits)
            self.limits[option.name] = edit
            self.form.addRow(option.label, edit)

    def typed(self) -> dict[str, str]:
        point = self.locale().decimalPoint()
        texts = {name: edit.text().strip() for name, edit in self.limits.items()}
        return {name: text.replace(point, ".").replace("−", "-") for name, text in texts.items() if text}

    def _set_limits(self) -> None:
        """They take the place of a zoom."""
        own, typed = self.draft.own, self.typed()
        limits: dict[str, float | None] = dict.fromkeys(self.limits)
        with suppress(PcadeskError):  # the dialog says what is wrong, and cannot be accepted
            limits = {option.name: option.parse(typed.get(option.name)) for option in LIMITS}
        x_of, y_of = (quantity(own.x), quantity(own.y)) if typed else (None, None)
        self.draft.set(**limits, x_of=x_of, y_of=y_of, zoom=None)
