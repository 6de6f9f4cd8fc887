"""The status bar: what was fitted, what is selected, and the job that is running."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from pcadesk.analysis.result import Result
from pcadesk.base.words import counted, percent, shortened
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
        self.progress = made(QProgressBar(), maximum=1000, textVisible=False, accessibleName="Progress")
        self.progress.setFixedSize(140, 12)
        self.cancel = tool_button("Cancel", self._cancel)
        self.resume = tool_button("Out of date: calculate again", context.actions["refit"].trigger)
        self.addWidget(self.summary, 1)
        for widget in (self.selected, self._job_label, self.progress, self.cancel, self.resume):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self.cancel.sizeHint().height() + 4)
        self._ticker = QTimer(self, interval=120)  # a job that ends sooner is never shown
        self._ticker.timeout.connect(self._tick)
        context.runner.changed.connect(self._follow)
        for event in context.session.change_events:
            event.connect(self._follow)
        self._follow()

    def _jobs(self) -> list[Job]:
        return [job for job in self._context.runner.jobs.values() if job.label]

    def _follow(self) -> None:
        session = self._context.session
        self.summary.setText(_summary(session.result) if session.result and not session.problem else "")
        self.selected.setText(_selected(session) if session.is_open else "")
        if not self._jobs():
            self._ticker.stop()
            self._tick()
        elif not self._ticker.isActive():
            self._ticker.start()
        self.resume.setVisible(bool(session.unfitted) and not self._jobs())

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
    rows, filled = counted(result.table.n_rows, "row"), len(result.filled.values)
    filled += len(result.fit.coded.blank) if result.fit.coded else 0
    rows = rows if result.count == result.table.n_rows else f"{result.count:,} of {rows}"
    parts = [
        result.fit.given.found.noun.capitalize() if result.fit.given else rows,
        _variables(result),
        "weighted" if result.leading.is_weighted else "",
        f"{counted(filled, 'cell')} filled in" if filled else "",
        f"{counted(result.k, 'component')}, {percent(result.explained_ratio[: result.k].sum())}",
    ]
    return "  ·  ".join(filter(None, parts))


def _variables(result: Result) -> str:
    if not result.fit.coded:
        return counted(len(result.variable_ids), "variable")
    count, levels = len(set(result.variable_ids.tolist())), int((result.fit.sources >= 0).sum())
    return f"{'MCA' if result.fit.is_mca else 'FAMD'} of {counted(count, 'variable')} with {levels:,} levels"


def _selected(session: Session) -> str:
    table, rows, columns = session.project.table, session.selection.rows, session.selection.columns
    parts = [counted(len(ids), noun) for ids, noun in ((rows, "row"), (columns, "column")) if len(ids)]
    if 0 < len(rows) <= _NAMED:
        present = [row for row in table.rows_of(rows).tolist() if row >= 0]
        parts[0] = ", ".join(
            shortened(name, 16) for name in session.project.recipe.roles.row_labels(table, present)
        )
    if hidden := len(rows) - len(session.target_rows):
        parts[0] += f" ({hidden:,} hidden by the filter)"
    if parts and session.target_analysis != session.project.current:
        parts[-1] += f" in “{shortened(session.project.analysis_of(session.target_analysis).name, 24)}”"
    return f"Selected: {' · '.join(parts)}  " if parts else ""
