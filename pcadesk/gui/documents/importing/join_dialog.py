"""Join by label: choose the second table, the labels to match and the columns to add."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QListWidget, QListWidgetItem

from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.choosing import TABLE_FILTERS, choose_existing
from pcadesk.gui.documents.importing.opening import open_table
from pcadesk.gui.documents.importing.reloading import source_of
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import ok_and_cancel
from pcadesk.gui.widgets.boxes import OutlinedBoxes
from pcadesk.gui.widgets.controls import Chooser
from pcadesk.gui.widgets.text import plain_label
from pcadesk.project.changes.join import Join, joined, likely_keys

_LANE = "join"
_MOST_BUTTONS = 3


def start_join(context: AppContext) -> None:
    """Offers the workbook's other sheets first, where it has some."""
    source = source_of(context)

    def choose_file() -> None:
        choose_existing(context, tr("Join by label"), TABLE_FILTERS, lambda path: join_from(context, path))

    sheets = [sheet for sheet in source.sheets if sheet != source.used.sheet] if source else []
    if not source or not source.path or not sheets:
        choose_file()
        return
    answers = {
        tr("Sheet “{name}”", name=s): partial(join_from, context, Path(source.path), s)
        for s in sheets[:_MOST_BUTTONS]
    }
    messages.ask(
        context.window,
        tr("Where is the information about the samples?"),
        answers | {tr("Another File…"): choose_file},
    )


def join_from(context: AppContext, path: Path, sheet: str | None = None) -> None:
    open_table(
        context,
        path,
        ReadOptions(sheet=sheet),
        lambda other: context.after_changes(partial(_find_keys, context, path, other)),
    )


def _find_keys(context: AppContext, path: Path, other: Table) -> None:
    project = context.session.project

    def done(keys: tuple[int, int]) -> None:
        messages.show(JoinDialog(context, path, project.table, other, keys))

    context.runner.run(_LANE, tr("Matching labels"), lambda _: likely_keys(project, other), done)


class JoinDialog(QDialog):
    def __init__(
        self, context: AppContext, path: Path, table: Table, other: Table, keys: tuple[int, int]
    ) -> None:
        super().__init__(context.window)
        self.setWindowTitle(tr("Join by label – {name}", name=path.name))
        self.setMinimumWidth(460)
        self._context, self._path, self._other, self._table = context, path, other, table
        self.sheet = Chooser(self._read_sheet)
        self.key, self.other_key = Chooser(lambda _: self._match()), Chooser(self._list_columns)
        self.columns, self.message, self.buttons = QListWidget(), plain_label(wrap=True), ok_and_cancel(self)
        self.key.offer(range(table.n_columns), table.names)
        self.key.show_value(keys[0])
        self.other_key.offer(range(other.n_columns), other.names)
        self.other_key.show_value(keys[1])
        # OK starts disabled, which would leave Enter to Cancel.
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self._lay_out()
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setDefault(True)
        self._list_columns(keys[1])
        self.columns.itemChanged.connect(self._match)
        self.accepted.connect(lambda: edits.apply_slowly(context, tr("Join by label"), joined(self._join())))
        self.finished.connect(lambda: context.runner.cancel(_LANE))

    def _lay_out(self) -> None:
        form, source = QFormLayout(self), self._other.source
        form.addRow(tr("&Sheet"), self.sheet)
        form.setRowVisible(self.sheet, bool(source and len(source.sheets) > 1))
        if source:
            self.sheet.offer(source.sheets, source.sheets)
            self.sheet.show_value(source.used.sheet)
        form.addRow(tr("&Labels in the open table"), self.key)
        form.addRow(tr("Labels in the s&econd table"), self.other_key)
        self.columns.setItemDelegate(OutlinedBoxes(self))
        form.addRow(tr("&Columns to add"), self.columns)
        self.message.setMinimumHeight(3 * self.fontMetrics().height())
        form.addRow(self.message)
        form.addRow(self.buttons)

    def _list_columns(self, other_key: int) -> None:
        """Columns that the open table has already start unticked."""
        self.columns.clear()
        taken = set(self._table.names)
        for column, name in enumerate(self._other.names):
            item = QListWidgetItem(name)
            item.setCheckState(
                Qt.CheckState.Unchecked if name in taken or column == other_key else Qt.CheckState.Checked
            )
            self.columns.addItem(item)
            item.setHidden(column == other_key)
        self._match()

    def _join(self) -> Join:
        states = [self.columns.item(column).checkState() for column in range(self.columns.count())]
        ticked = [column for column, state in enumerate(states) if state == Qt.CheckState.Checked]
        key_id = int(self._table.column_ids[self.key.currentIndex()])
        return Join(key_id, self._other, self.other_key.currentIndex(), ticked)

    def _match(self) -> None:
        join, table, ok = self._join(), self._table, self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        ok.setEnabled(False)

        def done(outcome: str) -> None:
            self.message.setText(
                outcome if join.columns else sentences(outcome, tr("Tick the columns to add."))
            )
            ok.setEnabled(bool(join.columns))

        def failed(error: BaseException) -> None:
            self.message.setText(str(error))

        self._context.runner.run(_LANE, tr("Matching labels"), lambda _: join.outcome(table), done, failed)

    def _read_sheet(self, sheet: str) -> None:
        self.reject()
        join_from(self._context, self._path, sheet)
