"""The analysis in words: what each component means, and whether it can be trusted."""

from html import escape

from PySide6.QtWidgets import QCheckBox, QFrame, QTextBrowser

from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part
from pcadesk.base.translation import tr
from pcadesk.gui.app.conditions import has_samples
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.panels.panel import ResultPanel, Work
from pcadesk.gui.widgets.basic import made
from pcadesk.project.project import Project
from pcadesk.results.retention_rules import absent_rules
from pcadesk.results.sentences import sentences
from pcadesk.results.tables.validation import prediction_in_words

_WITH_INTERVALS = {"components_1": "retention", "overview_2": "scree", "overview_3": "loadings"}
_MOST_SENTENCES = 30
_HOW_MANY = tr("Click a rule in the plot's legend to apply it. Parallel analysis is a sound first choice.")
_VALIDATION = tr(
    "Cross-validation counts every component that helps to predict, so with little noise it keeps many."
)


class SummaryPanel(ResultPanel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "summary", tr("In words"))
        self.bootstrap = made(
            QCheckBox(tr("Bootstrap")),
            toolTip=tr("Resample the rows, and draw 95% intervals on the eigenvalues and loadings."),
        )
        self.bootstrap.clicked.connect(self._resample)
        self.heading.addWidget(self.bootstrap)
        self.words = made(
            QTextBrowser(), accessibleName=tr("The analysis in words"), frameShape=QFrame.Shape.NoFrame
        )
        self.words.document().setDocumentMargin(8)
        self.body.addWidget(self.words, 1)

    def refresh(self) -> None:
        self.bootstrap.setChecked(self._resampled())
        self.bootstrap.setVisible(has_samples(self.context))
        super().refresh()

    def inputs(self, result: Result) -> bool:
        return self._resampled()

    def work(self, result: Result) -> tuple[str, Work]:
        resampled = self._resampled()
        return tr("Checking the components"), lambda progress: _page(result, resampled, progress)

    def present(self, content: str | None) -> None:
        self.words.setHtml(content or "")

    def dim(self, dimmed: bool) -> None:
        self.words.setEnabled(not dimmed)

    def _resampled(self) -> bool:
        return (
            self.session.is_open
            and self.session.project.panel("components_1").settings.get("retention", {}).get("intervals")
            is True
        )

    def _resample(self, wanted: bool) -> None:
        def change(project: Project) -> Project:
            plots = _WITH_INTERVALS.values()
            chosen = [
                (key, plot)
                for key, panel in project.panels.items()
                for plot in panel.settings
                if plot in plots
            ]
            for panel_id, plot_id in [*_WITH_INTERVALS.items(), *chosen]:
                project = project.with_settings(panel_id, plot_id, intervals=wanted or None)
            return project

        self.context.apply(tr("Bootstrap"), change)


def _page(result: Result, resampled: bool, progress: Progress) -> str:
    trust = [
        *result.adequacy(part(progress, 0, 0.2)).sentences,
        *_stability(result, resampled, part(progress, 0.2, 1)),
    ]
    parts = {
        tr("What the components show"): sentences(result)[: min(result.k, _MOST_SENTENCES)],
        tr("How many?"): [
            _HOW_MANY,
            absent_rules(result) or _VALIDATION,
            *_prediction(result, part(progress, 1, 1)),
        ],
        tr("Can I trust it?"): trust,
    }
    return "".join(
        f"<p style='margin: 2px 0'><b>{title}</b></p>"
        + "".join(f"<p style='margin: 0 0 7px'>{escape(text)}</p>" for text in texts)
        for title, texts in parts.items()
    )


def _prediction(result: Result, progress: Progress) -> list[str]:
    try:
        return [prediction_in_words(result, progress)]
    except PcadeskError:  # the rules that are absent have been explained
        return []


def _stability(result: Result, resampled: bool, progress: Progress) -> list[str]:
    if result.has_scores and not resampled:
        return [
            tr("Tick “Bootstrap” to see how much the eigenvalues and loadings would vary between samples.")
        ]
    try:
        found = result.bootstrap(progress)
    except PcadeskError as reason:
        return [str(reason)]
    distinct = tr(
        "In {count} resamples of the rows, each kept component stands apart from its neighbours.",
        count=found.draws,
    )
    return [str(notice) for notice in found.notices] or [distinct]
