"""The page for the font, lines, symbols and colour, and for saved styles."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QLineEdit, QMenu, QPushButton, QWidget

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.figure.style.options import STYLE_OPTIONS, settled
from pcadesk.gui.documents.export.styling.draft import Draft
from pcadesk.gui.widgets.basic import made, refilled
from pcadesk.gui.widgets.controls import Chooser, Control
from pcadesk.gui.widgets.messages import show_failure
from pcadesk.gui.widgets.prompt import prompt
from pcadesk.gui.widgets.text import unmnemonic
from pcadesk.report.saved_styles import save_style, saved_styles


class StyleForm(QWidget):
    """A page that begins with the controls of some of the style's options."""

    def __init__(self, draft: Draft, names: str) -> None:
        super().__init__()
        self.draft, self.form = draft, QFormLayout(self)
        options = [option for option in STYLE_OPTIONS if option.name in names.split()]
        self._controls = [Control(option, partial(self.set_option, option.name)) for option in options]
        for control in self._controls:
            control.add_to(self.form)
            if isinstance(control.widget, QDoubleSpinBox):
                made(control.widget, singleStep=25, keyboardTracking=True)
        draft.changed.connect(self._show_style)
        self._show_style()

    def set_option(self, name: str, value: Any) -> None:
        self.draft.restyle({name: value})

    def _show_style(self) -> None:
        for control in self._controls:
            widget, value = control.widget, self.draft.style[control.option.name]
            if not isinstance(widget, QDoubleSpinBox) or widget.value() != value:
                control.show_value(value)


class StylePage(StyleForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, "line_width symbol_size open_symbols black_and_white")  # not shown
        self._families: Sequence[str] = ()
        self.family = made(Chooser(partial(self.set_option, "font")), accessibleName=tr("Font"))
        self.for_all = QCheckBox(tr("Use this style for &every figure"))
        self.for_all.setToolTip(tr("All the plots of this project get it, on the screen and in the report."))
        self.for_all.toggled.connect(partial(setattr, draft, "is_for_all"))
        self.saved = QPushButton(tr("Saved St&yles"), autoDefault=False)
        self.saved.setMenu(refilled(QMenu(self), lambda menu: self._trying(self._list_styles, menu)))
        self.form.insertRow(0, tr("&Font"), self.family)
        self.form.addRow(self.for_all)
        self.form.addRow(self.saved)
        draft.changed.connect(self._show_family)
        self._show_family()

    def offer_families(self, families: Sequence[str]) -> None:
        self._families = families
        self._show_family()

    def _show_family(self) -> None:
        """One that this computer lacks stays in the list."""
        chosen = self.draft.style["font"]
        names = list(dict.fromkeys(filter(None, [*self._families, chosen])))
        self.family.offer([None, *names], [tr("Automatic"), *names])
        self.family.show_value(chosen)

    def _list_styles(self, menu: QMenu) -> None:
        menu.addAction(tr("Default Style"), partial(self.draft.restyle, settled()))
        styles = saved_styles()
        for name, style in styles.items():
            menu.addAction(unmnemonic(name), partial(self.draft.restyle, style))
        menu.addSeparator()
        menu.addAction(tr("Save This Style…"), self._ask_name)
        deleting = made(menu.addMenu(tr("Delete")), enabled=bool(styles))
        for name in styles:
            deleting.addAction(unmnemonic(name), partial(self._trying, save_style, name, None))

    def _ask_name(self) -> None:
        name = QLineEdit()

        def save() -> None:
            self._trying(save_style, name.text().strip(), self.draft.style)

        prompt(self, tr("Save the style for all projects"), {tr("&Name"): name}, save, name)

    def _trying(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except PcadeskError as error:
            show_failure(self, error)
