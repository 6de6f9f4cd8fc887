"""The commands that reverse variables, and that rank the rows by a composite score."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListView, QRadioButton, QVBoxLayout

from pcadesk.base.arrays import Ints
from pcadesk.base.translation import tr, tr_count
from pcadesk.data.roles import Role
from pcadesk.gui.app.context import AppContext, Command
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import made, ok_and_cancel, text_field, tool_button
from pcadesk.gui.widgets.boxes import OutlinedBoxes, Ticks
from pcadesk.gui.widgets.text import muted_label, plain_label
from pcadesk.project.project import Project
from pcadesk.results.questionnaires import runs_backwards
from pcadesk.results.ranking import VERSIONS
from pcadesk.statistics.composite import DEFAULT_VERSION

_SUMS = {
    "raw_scores": tr("Adds up the principal component scores, whose variances are the eigenvalues."),
    "unit_scores": tr("Adds up the unrotated scores at variance 1, as SPSS saves them."),
    "varimax_scores": tr("Adds up the varimax scores at variance 1, as SPSS saves them."),
}


class ReverseDialog(QDialog):
    """A tick for each variable."""

    def __init__(self, context: AppContext, title: str, question: str) -> None:
        super().__init__(context.window)
        self.setWindowTitle(title)
        project = context.session.project
        columns = _reversible(project)
        self._ids, self._before = project.table.column_ids[columns], project.recipe.reverse
        self.ticks = Ticks([project.table.names[column] for column in columns.tolist()], self)
        self.ticks.ticked[:] = np.isin(self._ids, self._before)
        self.list = made(QListView(), uniformItemSizes=True, model=self.ticks, accessibleName=question)
        self.list.setItemDelegate(OutlinedBoxes(self))
        self.search = text_field(tr("Search the variables"))
        self.search.textChanged.connect(self.ticks.find)
        self.tools, self.column = QHBoxLayout(), QVBoxLayout(self)
        self.tools.addWidget(self.search)
        self.column.addWidget(plain_label(question, wrap=True))
        self.column.addLayout(self.tools)
        self.column.addWidget(self.list, 1)
        self.column.addWidget(ok_and_cancel(self))
        self.resize(480, 520)

    @property
    def reverse(self) -> Ints:
        """A column that is out of the fit for now stays as it was."""
        return np.union1d(np.setdiff1d(self._before, self._ids), self._ids[self.ticks.ticked])

    def tick(self, column_ids: Ints) -> None:
        self.ticks.ticked[:] = np.isin(self._ids, column_ids)
        self.list.viewport().update()


def _reversible(project: Project) -> Ints:
    columns = project.recipe.roles.columns(project.table, Role.VARIABLE)
    return columns[project.table.is_number[columns]]


def _ask_reverse(context: AppContext) -> None:
    dialog = ReverseDialog(
        context,
        tr("Reverse variables"),
        tr("Tick the reverse-keyed items, or the variables for which less is more."),
    )
    if (result := context.session.current) and result.recipe.rotate != "none":
        loadings = result.rotated_loadings * np.where(runs_backwards(result), -1, 1)
        strongest = np.take_along_axis(loadings, np.abs(loadings).argmax(axis=1, keepdims=True), 1)[:, 0]
        against = result.variable_ids[strongest * result.scale < 0]
        tip = tr(
            "Tick the items that run against their component. Check them against the questionnaire's key."
        )
        once = tr("The reliability of a scale is the same either way: no item is reversed twice.")
        dialog.column.insertWidget(1, muted_label(once, wrap=True))
        dialog.tools.addWidget(tool_button(tr("Tick by loadings"), lambda: dialog.tick(against), tip))
    dialog.accepted.connect(
        lambda: context.apply(tr("Reverse Variables"), lambda now: now.with_recipe(reverse=dialog.reverse))
    )
    messages.show(dialog)


def ask_ranking(context: AppContext, then: Callable[[], object]) -> None:
    dialog = ReverseDialog(
        context, tr("Rank by composite score"), tr("Tick the indicators for which less is better.")
    )
    buttons, above = {version: QRadioButton(title) for version, title in VERSIONS.items()}, QVBoxLayout()
    above.addWidget(
        plain_label(tr("Courses teach three versions, which can rank the rows quite differently."))
    )
    for version, button in buttons.items():
        above.addWidget(button)
        above.addWidget(made(muted_label(_SUMS[version], wrap=True), indent=22))
    above.addSpacing(8)
    dialog.column.insertLayout(0, above)
    buttons[context.session.project.recipe.composite or DEFAULT_VERSION].setChecked(True)

    def rank() -> None:
        version = next(version for version, button in buttons.items() if button.isChecked())
        context.apply(tr("Rank"), lambda now: now.with_recipe(composite=version, reverse=dialog.reverse))
        then()

    dialog.accepted.connect(rank)
    dialog.resize(540, 600)
    messages.show(dialog)


def _selected(context: AppContext) -> Ints:
    session = context.session
    if not len(session.selection.columns):
        return session.selection.columns
    project = session.project.switched(session.target_analysis)
    return np.intersect1d(session.selection.columns, project.table.column_ids[_reversible(project)])


def _toggle(context: AppContext) -> None:
    """It reverses the selected variables, or puts them back if they all are reversed."""
    ids, analysis = _selected(context), context.session.target_analysis
    before = context.session.project.analysis_of(analysis).recipe.reverse
    after = np.setdiff1d(before, ids) if np.isin(ids, before).all() else np.union1d(before, ids)
    label = tr_count("Reverse {count:,} variable", "Reverse {count:,} variables", len(ids))
    context.apply_in(analysis, label, lambda now: now.with_recipe(reverse=after))


COMMANDS = (
    Command(
        "reverse",
        tr("Reverse &Variables…"),
        _ask_reverse,
        tip=tr("For reverse-keyed items, and where less is better"),
    ),
    Command(
        "reverse_selected",
        tr("Reverse or Put Bac&k"),
        _toggle,
        lambda context: len(_selected(context)) > 0,
        tip=tr("Let a low value of the selected variables count as high. The cells stay as they are."),
    ),
)
