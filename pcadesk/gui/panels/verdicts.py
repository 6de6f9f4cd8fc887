"""The verdict sheet: pass or fail for each new sample, in words and in colour."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QBrush, QColor, QHideEvent, QPalette
from PySide6.QtWidgets import QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from pcadesk.analysis.result import Result
from pcadesk.base.translation import shown, tr
from pcadesk.base.words import sentences, shortened
from pcadesk.data.table import Table
from pcadesk.figure.marks import Figure
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.number_grid import NumberGrid
from pcadesk.gui.panels.panel import Export, ResultPanel, Same, Work
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.panels.result_sheet import ResultSheet
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.gui.widgets.fast_view import Index
from pcadesk.gui.widgets.numerals import readable
from pcadesk.gui.widgets.text import muted_label, plain_label
from pcadesk.project.changes.analyses import class_analyses
from pcadesk.report.verdict_sheet import (
    ACCEPTED_BY,
    JUDGED_AS,
    TITLE,
    VERDICT,
    VerdictSheet,
    verdict_sheet,
)

# Under white letters, in either theme. The words say the same as the colours.
_PASS, _FAIL, _DOUBT, _WAITING = "#1b7a43", "#c62828", "#8a5a00", "#69727c"
_HINT = tr("Click a sample to see the variables behind its verdict.")
_WORDS = {"pass": tr("✓ PASS"), "fail": tr("✕ FAIL")}


class _Colours(QStyledItemDelegate):
    sheet: VerdictSheet | None = None

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self.sheet and (colour := _colour_of(self.sheet, index.row(), index.column())):
            option.backgroundBrush = QBrush(QColor(colour))
            option.palette.setColor(QPalette.ColorRole.Highlight, QColor(colour))
            for role in (QPalette.ColorRole.Text, QPalette.ColorRole.HighlightedText):
                option.palette.setColor(role, QColor("white"))
            if self.sheet.table.names[index.column()] == VERDICT:
                option.text = _WORDS[self.sheet.table.text(index.row(), index.column())]


def _colour_of(sheet: VerdictSheet, row: int, column: int) -> str:
    name = sheet.table.names[column]
    if name == VERDICT:
        return _PASS if sheet.table.text(row, column) == "pass" else _FAIL
    if name == ACCEPTED_BY and sheet.classes:
        return {0: _FAIL, 1: ""}.get(int(sheet.classes.accepted[row].sum()), _DOUBT)
    return ""


def _numbers(table: Table, row: int) -> str:
    """T² and Q with their limits, which are the sheet's last four columns."""
    t2, t2_limit, q, q_limit = (table.numbers(table.n_columns + at)[row] for at in range(-4, 0))
    pairs = (("T²", t2, t2_limit), ("Q", q, q_limit))
    beyond = [
        f"{name} {readable(value, 3)} > {readable(limit, 3)}" for name, value, limit in pairs if value > limit
    ]
    return f"({'; '.join(beyond)})" if beyond else ""


class VerdictsPanel(ResultPanel):
    presented = Signal()

    def __init__(self, context: AppContext, export: Export) -> None:
        super().__init__(context, "verdicts", shown(TITLE))
        self.sheet: VerdictSheet | None = None
        self._watched: set[int] = set()
        self._selection: object = None
        self.headline = made(plain_label(), accessibleName=tr("Verdict"), margin=8)
        self.caption = made(muted_label(), wordWrap=True, margin=4)
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.grid = NumberGrid(context, tr("Verdicts"), digits=3)
        self._colours = _Colours(self.grid)
        self.grid.setItemDelegate(self._colours)
        self.grid.picked.connect(self._pick)
        self.export = tool_button(tr("Export…"), partial(self._export, export))
        self.heading.addWidget(tool_button(tr("Add Samples…"), context.actions["new_samples"].trigger))
        self.heading.addWidget(self.export)
        self.body.addSpacing(3)
        self.body.addWidget(self.headline)
        self.body.addWidget(self.grid, 1)
        self.body.addWidget(self.caption)

    @property
    def is_by_class(self) -> bool:
        return self.sheet is not None and JUDGED_AS in self.sheet.table.names

    @property
    def selected_class(self) -> int | None:
        """The id of the analysis that judges the selected samples, if that of one class judges them all."""
        if not (self.sheet and self.is_by_class):
            return None
        table = self.sheet.table
        rows = np.flatnonzero(table.row_mask(self.session.selection.rows))
        names = set(table.texts(table.names.index(JUDGED_AS)).take(rows).tolist())
        analysis = class_analyses(self.session.project).get(names.pop()) if len(names) == 1 else None
        return analysis.id if analysis else None

    def refresh(self) -> None:
        is_shown = self.isVisible() and self.session.is_open
        self._watch(
            {each.id for each in class_analyses(self.session.project).values()} if is_shown else set()
        )
        super().refresh()
        if self.sheet and self.session.selection is not self._selection:
            self._show_selection()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._watch(set())

    def inputs(self, result: Result) -> object:
        project = self.session.project
        states = [
            (Same(self.session.fresh(own)), self.session.problem_of(own)) for own in sorted(self._watched)
        ]
        return states, project.current, [each.name for each in project.analyses]

    def work(self, result: Result) -> tuple[str, Work]:
        """A verdict is never shown from some of the classes, or from fits that are out of date."""
        session, project = self.session, self.session.project
        if result is not session.current or self._watched & set(session.unfitted):
            return "", lambda _: None
        fresh = {name: session.fresh(each.id) for name, each in class_analyses(project).items()}
        classes = {name: own for name, own in fresh.items() if own}
        return tr("Judging the samples"), lambda _: verdict_sheet(project, result, classes)

    def present(self, content: VerdictSheet | None) -> None:
        self.sheet = self._colours.sheet = content
        self.grid.show_sheet(ResultSheet.of(content.table if content else Table.of({})))
        hint = _HINT if content and content.failed and not self.is_by_class else ""
        self.caption.setText(sentences(content.caption if content else "", hint))
        self.export.setEnabled(content is not None)
        if content:
            self._show_selection()
        else:
            self._announce("", _WAITING)
        self.presented.emit()

    def dim(self, dimmed: bool) -> None:
        if dimmed:
            self.forget()

    def _export(self, export: Export) -> None:
        table = self.grid.sheet.table
        export("verdicts", lambda: table)

    def _watch(self, wanted: set[int]) -> None:
        changed, self._watched = wanted ^ self._watched, wanted
        for analysis_id in changed:
            self.session.watch((self, analysis_id), analysis_id if analysis_id in wanted else None)

    def _show_selection(self) -> None:
        """The headline is of the selected sample, if there is just one."""
        assert self.sheet
        table, self._selection = self.sheet.table, self.session.selection
        marked = table.row_mask(self.session.selection.rows)
        self.grid.mark(marked)
        if len(rows := np.flatnonzero(marked).tolist()) == 1:
            name, verdict = shortened(table.text(rows[0], 0), 40), table.text(rows[0], 1)
            self._announce(
                f"{_WORDS[verdict]}   {name}   {_numbers(table, rows[0])}", _colour_of(self.sheet, rows[0], 1)
            )
        else:
            self._announce(self.sheet.headline, _FAIL if self.sheet.failed else _PASS)

    def _announce(self, words: str, colour: str) -> None:
        self.headline.setText(words)
        self.headline.setStyleSheet(
            f"QLabel {{ background: {colour}; color: white; font-size: 14pt; font-weight: 600 }}"
        )

    def _pick(self) -> None:
        """A sample's own class becomes the current analysis, so that the other tabs explain this verdict."""
        self.session.select(rows=self.grid.sheet.table.row_ids[self.grid.picked_rows()])
        if analysis_id := self.selected_class:
            self.session.switch(analysis_id)


class VerdictPlot(PlotPanel):
    """Beside the sheet. Its numbers are those of the class that judges the sample, as the sheet's are."""

    def __init__(self, verdicts: VerdictsPanel, panel_id: str, first_plot: str) -> None:
        super().__init__(verdicts.context, panel_id, first_plot)
        self._verdicts = verdicts
        verdicts.presented.connect(self.refresh)

    @property
    def analysis_id(self) -> int:
        return self.pinned or self._verdicts.selected_class or self.session.project.current

    @property
    def _lacks_class(self) -> bool:
        verdicts = self._verdicts
        return (
            self.plot.follows_selection
            and verdicts.is_by_class
            and not (self.pinned or verdicts.selected_class)
        )

    def inputs(self, result: Result) -> object:
        return super().inputs(result), self._lacks_class

    def work(self, result: Result) -> tuple[str, Work]:
        return ("", lambda _: Figure("", message=_HINT)) if self._lacks_class else super().work(result)
