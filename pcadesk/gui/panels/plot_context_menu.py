"""The menu that a right click opens on a plot."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF

from pcadesk.figure.picking import Hit
from pcadesk.gui.app.analysis_commands import FLIP, fill_flips
from pcadesk.gui.app.row_commands import ROW_MENU, VARIABLE_MENU
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.session.session import Session

if TYPE_CHECKING:
    from pcadesk.gui.panels.plot_panel import PlotPanel

_FIGURE_MENU = "- style_figure copy_figure export_figure panel_figure report_figure"  # not shown
_ROW_MENU = f"{ROW_MENU} compare - copy_rows export_selection"  # not shown


def open_context_menu(panel: "PlotPanel", position: QPoint) -> None:
    session, context, canvas = panel.session, panel.context, panel.canvas
    if not session.is_open:
        return
    panel.activate()
    if hit := canvas.hit_at(canvas.in_frame(QPointF(position))):
        _select(session, hit)
    session.aim_at(panel.pinned)
    kinds: set[str] = {hit.ids.kind} if hit else panel.id_kinds
    if "rows" in kinds:
        session.aim_at_rows()
    menu = context.fill(popup_menu(panel), f"{_commands(session, kinds)} -")
    flips = menu.addMenu(FLIP)
    fill_flips(flips, context, panel.analysis_id)
    flips.setEnabled(not flips.isEmpty())
    context.fill(menu, _FIGURE_MENU).popup(canvas.mapToGlobal(position))


def _commands(session: Session, kinds: set[str]) -> str:
    """A click that just misses a variable's bar must not offer to exclude rows."""
    if session.selection.columns_last:
        return VARIABLE_MENU if "columns" in kinds else ""
    return "" if kinds == {"columns"} else _ROW_MENU


def _select(session: Session, hit: Hit) -> None:
    """The menu acts on what is pointed at, with the rest of the selection if that is part of it."""
    selection = session.selection
    if hit.ids.kind == "rows" and hit.id not in selection.rows:
        session.select(rows=[hit.id])
    elif hit.ids.kind == "columns":
        is_part = selection.columns_last and hit.id in selection.columns
        session.select(columns=selection.columns if is_part else [hit.id])
