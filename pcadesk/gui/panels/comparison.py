"""The table that compares the analyses. Its rows are filled in one by one, as they are ready."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView

from pcadesk.analysis.result import Result
from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import shown, tr, tr_as
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.fitting import as_problem, fit_job
from pcadesk.gui.panels.number_grid import NumberGrid
from pcadesk.gui.panels.panel import Export
from pcadesk.gui.panels.result_sheet import ResultSheet
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.gui.widgets.card import Card
from pcadesk.gui.widgets.text import muted_label
from pcadesk.results.comparison import HELP, TITLE, Summary, comparison_table, summarise
from pcadesk.session.fits import Inputs, inputs_of

_LANE = "comparison"
_PENDING = Summary(note=tr("Calculating…"))


class ComparisonPanel(Card):
    def __init__(self, context: AppContext, export: Export) -> None:
        super().__init__(shown(TITLE))
        self._context, self._session, self._export_table = context, context.session, export
        self._submitted: tuple[int, Inputs] | None = None
        self._rows: object = None
        self.grid = NumberGrid(context, shown(TITLE), digits=4)
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.grid.horizontalHeader().setStretchLastSection(True)
        self.grid.picked.connect(self._switch)
        self.copy = tool_button(tr("Copy"), lambda: self.grid.copy(whole=True))
        self.export = tool_button(tr("Export…"), self._export)
        self.heading.addWidget(self.copy)
        self.heading.addWidget(self.export)
        self.body.addSpacing(3)
        self.body.addWidget(self.grid, 1)
        self.body.addWidget(made(muted_label(HELP, wrap=True), margin=4, indent=4))
        for event in (self._session.on_project, self._session.on_result):
            event.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._submit(None)

    def refresh(self) -> None:
        session = self._session
        if not (self.isVisible() and session.is_open):
            return
        summaries = {analysis.id: self._summary(analysis.id) for analysis in session.project.analyses}
        self._show(list(summaries.values()))
        # Those in view are being fitted already.
        unfitted = session.unfitted
        due = [each for each in summaries if summaries[each] is _PENDING and each not in unfitted]
        self._submit(due[0] if due else None)

    def _summary(self, analysis_id: int) -> Summary:
        known = self._session.fits.known(self._session.project, analysis_id)
        return Summary(note=str(known.problem)) if known.problem else known.summary or _PENDING

    def _show(self, summaries: list[Summary]) -> None:
        project = self._session.project
        names, recipes = [each.name for each in project.analyses], [each.recipe for each in project.analyses]
        if (names, recipes, summaries) != self._rows:
            self._rows = names, recipes, summaries
            self.grid.show_sheet(ResultSheet.of(comparison_table(names, recipes, summaries)))
        self.grid.mark(np.array([each.id == project.current for each in project.analyses]))
        for button in (self.copy, self.export):
            button.setEnabled(not any(summary is _PENDING for summary in summaries))

    def _submit(self, analysis_id: int | None) -> None:
        session, runner = self._session, self._context.runner
        if analysis_id is None:
            self._submitted = None
            runner.cancel(_LANE)
            return
        job = analysis_id, inputs_of(session.project, analysis_id)
        if job != self._submitted or _LANE not in runner.jobs:
            self._submitted = job
            work = partial(_summarised, session.fresh(analysis_id), fit_job(session, analysis_id))
            runner.run(
                _LANE, tr("Comparing"), work, partial(self._finished, *job), partial(self._failed, *job)
            )

    def _finished(self, analysis_id: int, inputs: Inputs, answer: tuple[Result, Summary]) -> None:
        session = self._session
        if session.has_inputs(analysis_id, inputs):
            session.fits.known(session.project, analysis_id).summary = answer[1]
            session.finish(answer[0], analysis_id)

    def _failed(self, analysis_id: int, inputs: Inputs, error: BaseException) -> None:
        session, note = self._session, str(as_problem(self._context, error))
        if session.has_inputs(analysis_id, inputs):
            session.fits.known(session.project, analysis_id).summary = Summary(note=note)
        self.refresh()

    def _switch(self) -> None:
        if len(rows := self.grid.picked_rows()) == 1:
            self._session.switch(self._session.project.analyses[int(rows[0])].id)

    def _export(self) -> None:
        table = self.grid.sheet.table
        self._export_table(tr_as("in the name of a file", "analyses"), lambda: table)


def _summarised(
    result: Result | None, fit: Callable[[Progress], Result], progress: Progress
) -> tuple[Result, Summary]:
    result = result or fit(part(progress, 0, 0.5))
    return result, summarise(result, part(progress, 0.5, 1))
