"""The commands that add, rename and delete analyses, and the menus that list them or their components."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu

from pcadesk.analysis.choices import AUTOMATIC_COUNT
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import shortened
from pcadesk.data.roles import Role
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_selected_rows
from pcadesk.gui.app.monitoring_commands import VERDICTS
from pcadesk.gui.widgets.prompt import prompt
from pcadesk.gui.widgets.text import unmnemonic
from pcadesk.project.changes import analyses
from pcadesk.project.changes.new_samples import has_new_samples
from pcadesk.project.project import Change, Project, in_analysis

FLIP = tr("&Flip a Component")


def has_several(context: AppContext) -> bool:
    return context.session.is_open and len(context.session.project.analyses) > 1


def menu_text(name: str) -> str:
    return unmnemonic(shortened(name, 40))


def fill_analyses(menu: QMenu, project: Project, ticked: list[int], choose: Callable[[int], object]) -> None:
    for analysis in project.analyses:
        action = menu.addAction(menu_text(analysis.name), partial(choose, analysis.id))
        action.setCheckable(True)
        action.setChecked(analysis.id in ticked)


def fill_flips(menu: QMenu, context: AppContext, analysis_id: int) -> None:
    """An item for each component that can be mirrored."""

    def flip(component: int) -> None:
        if result := context.session.fresh(analysis_id):
            label = tr("Flip {component}", component=result.components.names[component])
            flipped = result.flipped(component)
            context.apply_in(analysis_id, label, lambda project: project.with_recipe(orientation=flipped))

    result = context.session.fresh(analysis_id)
    for component, name in enumerate(result.components.names[:20] if result else ()):
        menu.addAction(menu_text(name), partial(flip, component))


def keep_components(
    context: AppContext, analysis_id: int, gesture: object = None, **choice: float | None
) -> None:
    """`choice` gives `components` or `variance`. With neither, pcadesk chooses."""
    changes = AUTOMATIC_COUNT | choice
    context.apply_in(analysis_id, tr("Choose Components"), lambda now: now.with_recipe(**changes), gesture)


def has_groups(context: AppContext) -> bool:
    return context.session.is_open and Role.GROUP in context.session.project.recipe.roles.assigned.values()


def fill_groups(menu: QMenu, context: AppContext) -> None:
    """An item for each group column, which makes one analysis for each of its groups."""
    table = context.session.project.table
    for column in context.session.project.recipe.roles.columns(table, Role.GROUP).tolist():
        make = partial(_one_for_each_group, context, int(table.column_ids[column]))
        menu.addAction(menu_text(table.names[column]), make)


def _one_for_each_group(context: AppContext, column_id: int) -> None:
    project = context.session.project
    change = in_analysis(project.current, analyses.one_for_each_group(column_id))

    def show() -> None:
        if len(context.session.project.analyses) > len(project.analyses):
            tab = VERDICTS if has_new_samples(project) else analyses.SIDE_BY_SIDE
            context.actions[f"tab_{tab}"].trigger()

    edits.apply(
        context,
        tr("Analyse each group"),
        change,
        project.table.n_rows * edits.SUBSET_COPIES * analyses.MOST_GROUPS,
    )
    context.after_edits(show)


def _analyse_rows(context: AppContext) -> None:
    session, rows = context.session, context.session.target_rows
    change = in_analysis(session.target_analysis, analyses.analyse_rows(rows))
    label = tr_count("Analyse {count:,} row", "Analyse {count:,} rows", len(rows))
    edits.apply(context, label, change, session.project.table.n_rows * edits.SUBSET_COPIES)
    context.after_edits(lambda: session.select(rows=[]))  # or every point would be marked


def _ask_name(context: AppContext, title: str, name: str, change: Callable[[str], Change]) -> None:
    field, analysis_id = QLineEdit(name), context.session.project.current

    def accepted() -> None:
        context.apply(title, in_analysis(analysis_id, change(field.text())))

    prompt(context.window, title, {tr("&Name"): field}, accepted, required=field)


def _duplicate(context: AppContext) -> None:
    _ask_name(
        context, tr("Duplicate Analysis"), analyses.next_name(context.session.project), analyses.duplicate
    )


def _rename(context: AppContext) -> None:
    _ask_name(context, tr("Rename Analysis"), context.session.project.analysis.name, analyses.rename)


def _delete(context: AppContext) -> None:
    name = shortened(context.session.project.analysis.name, 30)
    context.apply(tr("Delete “{name}”", name=name), analyses.delete)
    context.say(tr("Deleted the analysis “{name}”. Undo brings it back.", name=name))


def _next(context: AppContext) -> None:
    project = context.session.project
    context.session.switch(
        project.analyses[project.analyses.index(project.analysis) + 1 - len(project.analyses)].id
    )


COMMANDS = (
    Command(
        "duplicate_analysis",
        tr("&Duplicate…"),
        _duplicate,
        shortcut="Ctrl+Shift+D",
        tip=tr("Copy this analysis, to try other settings beside it"),
    ),
    Command(
        "analyse_rows",
        tr("Anal&yse These Rows"),
        _analyse_rows,
        has_selected_rows,
        "Ctrl+Shift+K",
        tr("Make a new analysis of the selected rows. This one stays as it is."),
    ),
    Command("rename_analysis", tr("R&ename…"), _rename),
    Command("delete_analysis", tr("De&lete"), _delete, has_several),
    Command("next_analysis", tr("Ne&xt Analysis"), _next, has_several, "Ctrl+J"),
)
