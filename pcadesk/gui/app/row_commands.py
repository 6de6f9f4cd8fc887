"""The commands that decide which of the selected rows shape the fit."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QComboBox, QLineEdit

from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.words import counted
from pcadesk.data.edits.shape import distinct_names
from pcadesk.data.roles import Role
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_selected_rows
from pcadesk.gui.widgets.prompt import prompt
from pcadesk.project.changes import assignments
from pcadesk.project.project import Change


def name_group(context: AppContext) -> None:
    rows, project = context.session.selection.rows, context.session.project
    table = project.table
    groups = [table.names[column] for column in project.recipe.roles.columns(table, Role.GROUP)]
    level, column = QLineEdit(placeholderText="For example: outliers"), QComboBox(editable=True)
    column.addItems(groups)
    # A new column by default, so that groups which came with the data are not written over by accident.
    column.setEditText(
        "Selection" if "Selection" in groups else next(distinct_names(["Selection"], table.names))
    )

    def accepted() -> None:
        change = assignments.name_group(rows, column.currentText(), level.text())
        edits.apply(context, "Name group", change, copies=table.n_rows * 3)

    fields = {"&Name": level, "In the &column": column}
    prompt(context.window, f"Name a group of {counted(len(rows), 'row')}", fields, accepted, required=level)


def _left_out(context: AppContext) -> Ints:
    if not context.session.is_open:
        return NO_IDS
    recipe = context.session.project.recipe
    return np.concatenate([recipe.excluded, recipe.supplementary])


def _can_return(context: AppContext) -> bool:
    out = _left_out(context)
    return len(out) > 0 and bool(np.isin(out, context.session.selection.rows, kind="table").any())


def _on_rows(label: str, change: Callable[[Ints], Change]) -> Callable[[AppContext], None]:
    def run(context: AppContext) -> None:
        rows = context.session.selection.rows
        context.apply(label.format(counted(len(rows), "row")), change(rows))

    return run


COMMANDS = (
    Command(
        "exclude",
        "E&xclude",
        _on_rows("Exclude {}", assignments.exclude_rows),
        has_selected_rows,
        "Ctrl+E",
        "Leave the selected rows out of the fit. They stay in the table, and can be brought back.",
    ),
    Command(
        "include",
        "&Bring Back",
        _on_rows("Bring back {}", assignments.include_rows),
        _can_return,
        "Ctrl+B",
        "Put the selected rows back into the fit.",
    ),
    Command(
        "include_all",
        "Bring Back &All Rows",
        lambda context: context.apply("Bring back all rows", assignments.include_rows(_left_out(context))),
        lambda context: len(_left_out(context)) > 0,
        "Ctrl+Shift+B",
    ),
    Command(
        "keep_only",
        "&Keep Only These",
        _on_rows("Keep only {}", assignments.keep_only_rows),
        has_selected_rows,
        "Ctrl+Shift+K",
        "Exclude every row that is not selected.",
    ),
    Command(
        "supplementary",
        "Make Supple&mentary",
        _on_rows("Make {} supplementary", assignments.make_supplementary),
        has_selected_rows,
        tip="Show the selected rows in the plots without letting them shape the model.",
    ),
    Command("name_group", "Name as a &Group…", name_group, has_selected_rows, "Ctrl+Shift+G"),
)


ROW_MENU = "exclude include keep_only supplementary name_group"
