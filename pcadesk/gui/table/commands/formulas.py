"""The dialog in which a formula column is written, with its first values shown as it is typed."""

import numpy as np
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit

from pcadesk.base import phrases
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr, tr_as, tr_count
from pcadesk.data.edits.shape import rename_column, take
from pcadesk.data.formulas import arithmetic, columns
from pcadesk.data.table import Table
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_selected_columns
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import ok_and_cancel
from pcadesk.gui.widgets.controls import Chooser
from pcadesk.gui.widgets.numerals import readable
from pcadesk.gui.widgets.text import muted_label, plain_label
from pcadesk.project.changes import formulas

_PREVIEWED_CELLS, _SHOWN = 500_000, 4
_HELP = tr(
    "Use + − * / ^, parentheses and the functions {functions}. log is to base 10. "
    "A cell such as <0.05 counts as half its limit.",
    functions=", ".join(arithmetic.FUNCTIONS),
)


class FormulaDialog(QDialog):
    def __init__(self, context: AppContext, column: int | None = None) -> None:
        """For a new column, or for the one at this position."""
        super().__init__(context.window)
        self.setWindowTitle(tr("Add Formula Column") if column is None else tr("Edit Formula"))
        table, self._context, self._column = context.session.project.table, context, column
        self._n_rows, rows = (
            table.n_rows,
            min(table.n_rows, _PREVIEWED_CELLS // max(table.n_columns, 1) + _SHOWN),
        )
        self._first = take(table, np.arange(rows), np.arange(table.n_columns))
        self.formula, self.name = (
            QLineEdit(placeholderText=tr("For example: La / Yb, or log(Zn)")),
            QLineEdit(),
        )
        self.columns = Chooser(self._insert)
        names = [table.names[at] for at in np.flatnonzero(table.is_number).tolist()]
        self.columns.offer([None, *names], [tr("Choose a column to insert"), *names])
        self.outcome, self.buttons = plain_label(wrap=True), ok_and_cancel(self)
        if column is not None:
            self.formula.setText(columns.formula_text(table, column))
            self.name.setText(table.names[column])
            self.plain = self.buttons.addButton(
                tr("&Keep Only the Numbers"), QDialogButtonBox.ButtonRole.ResetRole
            )
            self.plain.clicked.connect(self._keep_numbers)
        self._lay_out()
        for edit in (self.formula, self.name):
            edit.textChanged.connect(self._preview)
        self.accepted.connect(self._apply)
        self._preview()

    def _lay_out(self) -> None:
        form = QFormLayout(self)
        for label, field in (
            (tr("&Formula"), self.formula),
            (tr("&Insert"), self.columns),
            (tr("&Name"), self.name),
        ):
            form.addRow(label, field)
        self.outcome.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        for widget in (muted_label(_HELP, wrap=True), self.outcome, self.buttons):
            form.addRow(widget)
        self.formula.setMinimumWidth(440)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        self.formula.setFocus()

    def _insert(self, name: str | None) -> None:
        self.formula.insert(arithmetic.quoted_name(name) if name else "")
        self.columns.show_value(None)
        self.formula.setFocus()

    def _chosen(self) -> tuple[str, str]:
        formula = self.formula.text().strip()
        return self.name.text().strip() or formula.removeprefix("=").strip(), formula

    def _preview(self) -> None:
        (name, formula), words, is_right = self._chosen(), "", False
        self.name.setPlaceholderText(formula)
        try:
            if formula:
                words, is_right = self._first_values(self._tried(name, formula)), True
        except PcadeskError as error:
            words = str(error)
        self.outcome.setText(words)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(is_right)

    def _tried(self, name: str, formula: str) -> Table:
        if self._column is None:
            return columns.add_formula(self._first, name, formula)
        table = columns.change_formula(self._first, self._column, formula)
        return rename_column(table, self._column, name, "")

    def _first_values(self, table: Table) -> str:
        values = table.numbers(-1 if self._column is None else self._column)
        first = [
            tr_as("a cell", "blank") if np.isnan(value) else readable(value, 4) for value in values[:_SHOWN]
        ]
        blanks, words = int(np.isnan(values).sum()), tr("First values:  {values}", values=";  ".join(first))
        return f"{words}\n{self._about_blanks(blanks, len(values))}" if blanks else words

    def _about_blanks(self, count: int, rows: int) -> str:
        if rows < self._n_rows:
            return tr_count(
                "{count:,} of the first {rows:,} rows is blank, for a missing value or an impossible one, "
                "such as a division by zero.",
                "{count:,} of the first {rows:,} rows are blank, for a missing value or an impossible one, "
                "such as a division by zero.",
                count,
                rows=rows,
            )
        return tr_count(
            "{count:,} of {rows} is blank, for a missing value or an impossible one, "
            "such as a division by zero.",
            "{count:,} of {rows} are blank, for a missing value or an impossible one, "
            "such as a division by zero.",
            count,
            rows=phrases.rows(rows),
        )

    def _keep_numbers(self) -> None:
        self.name.setText(self._chosen()[0])
        self.formula.clear()
        self.accept()

    def _apply(self) -> None:
        if self._column is None:
            edits.apply_to_all(self._context, tr("Add formula column"), formulas.add_formula(*self._chosen()))
        else:
            change = formulas.change_formula(int(self._first.column_ids[self._column]), *self._chosen())
            edits.apply_to_all(self._context, tr("Edit formula"), change)


def _selected_formula(context: AppContext) -> int | None:
    table, ids = context.session.project.table, context.session.selection.columns
    return int(table.columns_of(ids[0])) if len(ids) == 1 and ids[0] in columns.formulas_of(table) else None


def _show(context: AppContext, is_new: bool) -> None:
    context.after_edits(
        lambda: messages.show(FormulaDialog(context, None if is_new else _selected_formula(context)))
    )


COMMANDS = (
    Command(
        "add_formula",
        tr("Add For&mula Column…"),
        lambda context: _show(context, True),
        tip=tr("A column such as La / Yb, which follows your edits"),
    ),
    Command(
        "edit_formula",
        tr("Edit Formul&a…"),
        lambda context: _show(context, False),
        lambda context: has_selected_columns(context) and _selected_formula(context) is not None,
    ),
)
