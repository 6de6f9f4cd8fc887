"""The status bar: what was fitted, what is selected, and the job that is running."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from pcadesk.analysis.result import Result
from pcadesk.base import phrases
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import percent, shortened
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.runner import Job
from pcadesk.gui.widgets.basic import made, tool_button
from pcadesk.gui.widgets.text import plain_label
from pcadesk.session.session import Session

_NAMED = 5  # up to this many selected rows are named


class StatusBar(QStatusBar):
    def __init__(self, context: AppContext) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context = context
        self.summary, self.selected, self._job_label = plain_label(), plain_label(), plain_label()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setIndent(6)
        self.progress = made(QProgressBar(), maximum=1000, textVisible=False, accessibleName=tr("Progress"))
        self.progress.setFixedSize(140, 12)
        self.cancel = tool_button(tr("Cancel"), self._cancel)
        self.resume = tool_button(tr("Out of date: calculate again"), context.actions["refit"].trigger)
        self.addWidget(self.summary, 1)
        for widget in (self.selected, self._job_label, self.progress, self.cancel, self.resume):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self.cancel.sizeHint().height() + 4)
        self._ticker = QTimer(self, interval=120)  # a job that ends sooner is never shown
        self._ticker.timeout.connect(self._tick)
        context.runner.changed.connect(self._follow_jobs)
        for event in context.session.change_events:
            event.connect(self._follow)
        self._follow()

    def _jobs(self) -> list[Job]:
        return [job for job in self._context.runner.jobs.values() if job.label]

    def _follow(self) -> None:
        session = self._context.session
        self.summary.setText(_summary(session.result) if session.result and not session.problem else "")
        self.selected.setText(_selected(session) if session.is_open else "")
        self._follow_jobs()

    def _follow_jobs(self) -> None:
        if not self._jobs():
            self._ticker.stop()
            self._tick()
        elif not self._ticker.isActive():
            self._ticker.start()
        self.resume.setVisible(not self._jobs() and bool(self._context.session.unfitted))

    def _tick(self) -> None:
        jobs = self._jobs()
        for widget in (self._job_label, self.progress, self.cancel):
            widget.setVisible(bool(jobs))
        if jobs:
            self._job_label.setText(f"{jobs[0].label}…")
            self.progress.setMaximum(1000 if jobs[0].share else 0)
            self.progress.setValue(round(1000 * jobs[0].share))

    def _cancel(self) -> None:
        if jobs := self._jobs():
            self._context.runner.cancel(jobs[0].lane)


def _summary(result: Result) -> str:
    filled = len(result.filled.values) + (len(result.fit.coded.blank) if result.fit.coded else 0)
    share = percent(result.explained_ratio[: result.k].sum())
    parts = [
        _rows(result),
        _variables(result),
        tr("weighted") if result.leading.is_weighted else "",
        tr_count("{count:,} cell filled in", "{count:,} cells filled in", filled) if filled else "",
        tr_count("{count:,} component, {share}", "{count:,} components, {share}", result.k, share=share),
    ]
    return "  ·  ".join(filter(None, parts))


def _rows(result: Result) -> str:
    if given := result.fit.given:
        return tr("Correlation matrix") if given.found.is_correlation else tr("Covariance matrix")
    count = result.table.n_rows
    if result.count == count:
        return phrases.rows(count)
    return tr_count("{fitted:,} of {count:,} row", "{fitted:,} of {count:,} rows", count, fitted=result.count)


def _variables(result: Result) -> str:
    if not result.fit.coded:
        return phrases.variables(len(result.variable_ids))
    return tr_count(
        "{method} of {count:,} variable with {levels:,} levels",
        "{method} of {count:,} variables with {levels:,} levels",
        len(set(result.variable_ids.tolist())),
        method="MCA" if result.fit.is_mca else "FAMD",
        levels=int((result.fit.sources >= 0).sum()),
    )


def _selected(session: Session) -> str:
    count = len(session.selection.columns)
    columns = phrases.columns(count) if count else ""
    names = " · ".join(filter(None, [_selected_rows(session), columns]))
    if not names:
        return ""
    if session.target_analysis == session.project.current:
        return tr("Selected: {names}", names=names) + "  "
    analysis = shortened(session.project.analysis_of(session.target_analysis).name, 24)
    return tr("Selected: {names} in “{analysis}”", names=names, analysis=analysis) + "  "


def _selected_rows(session: Session) -> str:
    table, rows = session.project.table, session.selection.rows
    if len(rows) > _NAMED:
        names = phrases.rows(len(rows))
    else:
        present = [row for row in table.rows_of(rows).tolist() if row >= 0]
        labels = session.project.recipe.roles.row_labels(table, present) if present else []
        names = ", ".join(shortened(name, 16) for name in labels)
    hidden = len(rows) - len(session.target_rows)
    return tr("{names} ({count:,} hidden by the filter)", names=names, count=hidden) if hidden else names
