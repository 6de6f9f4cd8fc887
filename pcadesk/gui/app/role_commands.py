"""The commands that give the selected columns a role."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from pcadesk.base import phrases
from pcadesk.base.arrays import Ints
from pcadesk.base.translation import tr, tr_as
from pcadesk.base.words import shortened
from pcadesk.data.role_names import ROLE_NAMES
from pcadesk.data.roles import Role
from pcadesk.gui.app import edits
from pcadesk.gui.app.context import AppContext, Command, has_selected_columns
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.gui.widgets.text import unmnemonic
from pcadesk.project.changes import assignments
from pcadesk.project.changes.editing import positions
from pcadesk.project.project import in_analysis

_ITEMS = {
    Role.VARIABLE: tr_as("a role", "&Variable"),
    Role.CATEGORY: tr_as("a role", "&Category"),
    Role.LABEL: tr_as("a role", "&Label"),
    Role.GROUP: tr_as("a role", "&Group"),
    Role.SUPPLEMENTARY: tr_as("a role", "&Supplementary"),
    Role.WEIGHT: tr_as("a role", "&Weight"),
    Role.IGNORED: tr_as("a role", "&Ignored"),
}
MEANINGS = {
    Role.VARIABLE: tr("Takes part in the analysis: numbers as measurements, and words as categories."),
    Role.CATEGORY: tr("Takes part in the analysis, with each different word or number as a level."),
    Role.LABEL: tr("Names each row, in plots and exports."),
    Role.GROUP: tr("Sorts the rows into classes, which can colour the points."),
    Role.SUPPLEMENTARY: tr("Shown in the plots without shaping the model."),
    Role.WEIGHT: tr("Says how much each row counts in the fit."),
    Role.IGNORED: tr("Stays in the table, and is used for nothing."),
}


def give_role(context: AppContext, column_ids: Ints, role: Role, analysis_id: int | None = None) -> None:
    """In the current analysis, unless another is given."""
    table, analysis_id = context.session.project.table, analysis_id or context.session.project.current
    texts = int((~table.is_number[positions(table.columns_of(column_ids))]).sum())
    converted = texts if role is Role.VARIABLE else len(column_ids) * (role is Role.CATEGORY)
    change = in_analysis(analysis_id, assignments.set_role(column_ids, role, decimal_mark()))
    edits.apply(
        context, tr("Set role to {role}", role=ROLE_NAMES[role]), change, texts=converted * table.n_rows
    )


def fill_roles(menu: QMenu, context: AppContext, column_ids: Ints, analysis_id: int | None = None) -> QMenu:
    """An item for each role. The one that all these columns have is ticked."""
    project = context.session.project
    table, roles = project.table, project.analysis_of(analysis_id or project.current).recipe.roles
    current = {roles.of(table, column) for column in positions(table.columns_of(column_ids)).tolist()}
    for role, meaning in MEANINGS.items():
        action = menu.addAction(_ITEMS[role], partial(give_role, context, column_ids, role, analysis_id))
        action.setToolTip(meaning)
        action.setCheckable(True)
        action.setChecked(current == {role})
    return menu


def offer_roles(context: AppContext, column_ids: Ints, point: QPoint, analysis_id: int | None = None) -> None:
    menu, table = popup_menu(context.window), context.session.project.table
    name = unmnemonic(shortened(table.names[int(table.columns_of(column_ids[0]))], 30))
    several = phrases.columns(len(column_ids))
    menu.addAction(name if len(column_ids) == 1 else several).setEnabled(False)
    fill_roles(menu, context, column_ids, analysis_id).popup(point)


def _offer_roles(context: AppContext) -> None:
    offer_roles(context, context.session.selection.columns, QCursor.pos(), context.session.target_analysis)


COMMANDS = (Command("set_role", tr("Set Ro&le…"), _offer_roles, has_selected_columns, "Ctrl+L"),)
