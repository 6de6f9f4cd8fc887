"""What each gesture on a plot does to the Session."""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog

from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.translation import tr
from pcadesk.figure.marks import LegendEntry
from pcadesk.figure.picking import Hit
from pcadesk.gui.app.analysis_commands import keep_components
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import popup_menu
from pcadesk.plots.parts.groups import group_key, rows_of_group, with_colour
from pcadesk.plots.parts.plot import shift_setting
from pcadesk.plots.parts.zoom import zoom_setting
from pcadesk.session.selection import Mode

if TYPE_CHECKING:
    from pcadesk.gui.panels.plot_panel import PlotPanel


class PlotGestures(QObject):
    def __init__(self, panel: "PlotPanel") -> None:
        super().__init__(panel)
        self._panel, self._session = panel, panel.session
        canvas, legend = panel.canvas, panel.view.legend
        self._drag = object()  # the changes of one drag make one undo step
        self._zoom_timer = QTimer(self, singleShot=True, interval=120)
        self._zoom_timer.timeout.connect(self._save_zoom)
        panel.session.on_start.connect(self._zoom_timer.stop)
        canvas.focused.connect(panel.make_current)
        canvas.drag_began.connect(self._begin_drag)
        canvas.clicked.connect(self._click)
        canvas.enclosed.connect(lambda found, mode: self._select(found[0], mode))
        canvas.view_moved.connect(self._zoom_timer.start)
        canvas.view_reset.connect(self._reset)
        canvas.label_moved.connect(self._move_label)
        canvas.cut_moved.connect(self._move_cut)
        canvas.turned.connect(self._rotate)
        legend.chosen.connect(self._choose)
        legend.toggled.connect(self._toggle)
        legend.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        legend.customContextMenuRequested.connect(self._legend_menu)

    def _begin_drag(self) -> None:
        self._drag = object()

    def _click(self, hit: Hit | None, mode: Mode) -> None:
        figure = self._panel.untouched
        self._panel.activate()
        if hit is None:
            self._select(dict.fromkeys(self._panel.id_kinds, NO_IDS), mode)
        elif hit.ids.kind == "components":
            self._keep_components(hit.id + 1)
        elif hit.ids.kind == "columns" and figure.row_id is not None and mode == "replace":
            self._session.go_to_cell(figure.row_id, hit.id)
        else:
            self._select({hit.ids.kind: np.array([hit.id])}, mode)
        if hit and mode == "replace" and (plot_id := self._detail_of(hit)):
            self._panel.context.show_detail(plot_id, self._panel.pinned)

    def _detail_of(self, hit: Hit) -> str:
        """The id of the plot that tells more of what was clicked, if any does."""
        result = self._panel.result
        if hit.ids.kind == "columns" and result and result.has_scores:
            return "variable" if result.table.is_number[result.table.columns_of(hit.id)] else ""
        return self._panel.untouched.rows_lead_to if hit.ids.kind == "rows" else ""

    def _select(self, ids: dict[str, Ints], mode: Mode) -> None:
        self._panel.select(ids.get("rows"), ids.get("columns"), mode)

    def _move_cut(self, x: float) -> None:
        panel = self._panel
        if not panel.plot.on_cut:
            self._keep_components(round(x - 0.5), self._drag)
        elif panel.result:
            panel.context.apply_in(panel.analysis_id, *panel.plot.on_cut(panel.result, x), self._drag)

    def _keep_components(self, count: int, gesture: object = None) -> None:
        if result := self._panel.latest:
            count = min(max(count, 1), result.rank)
            analysis = self._session.project.analysis_of(self._panel.analysis_id)
            if count != (analysis.recipe.components or result.k):
                keep_components(self._panel.context, analysis.id, gesture, components=count)

    def _save_zoom(self) -> None:
        frame = self._panel.canvas.frame
        if self._session.is_open:
            self._panel.set_zoom(zoom_setting(self._panel.untouched, frame.x, frame.y))

    def _reset(self) -> None:
        if self._zoom_timer.isActive():  # the panel redraws only if the saved zoom changes
            self._zoom_timer.stop()
            self._save_zoom()
        self._panel.set_zoom(None)

    def _move_label(self, key: str, x: float, y: float) -> None:
        saved = self._panel.saved.get("moved")
        moved = saved if isinstance(saved, dict) else {}
        if shift := shift_setting(self._panel.untouched, key, x, y):
            self._panel.change(tr("Move a Label"), moved={**moved, key: shift})

    def _rotate(self, shift: QPointF, pointer: tuple[float, float] | None) -> None:
        now = self._panel.plot.settings(self._panel.saved)
        if "angle" in now:
            if pointer:
                angle = math.degrees(math.atan2(pointer[1], pointer[0]))
            else:
                angle = (now["angle"] or 0) + (shift.x() + shift.y()) / 10
            self._panel.change(tr("Turn the Line"), self._drag, angle=round(angle) % 180)
        elif "turn" in now:
            turn, tilt = (now["turn"] + shift.x() / 2) % 360, min(max(now["tilt"] + shift.y() / 2, -90), 90)
            self._panel.change(tr("Turn the View"), self._drag, turn=turn, tilt=tilt)

    def _choose(self, entry: LegendEntry, mode: Mode) -> None:
        if entry.group and self._panel.result:
            self._panel.select(rows_of_group(self._panel.result, *entry.group), mode=mode)
        elif entry.components is not None:
            self._keep_components(entry.components)

    def _toggle(self, entry: LegendEntry) -> None:
        """From the saved setting, since the legend may not yet show the click before."""
        if entry.group:
            key = group_key(*entry.group)
            hidden = set(map(str, self._panel.plot.settings(self._panel.saved)["hidden"]))
            label = tr("Show a Group") if key in hidden else tr("Hide a Group")
            self._panel.change(label, hidden=sorted(hidden ^ {key}) or None)

    def _legend_menu(self, position: QPoint) -> None:
        legend = self._panel.view.legend
        entry = legend.entry_at(position)
        if entry and entry.group:
            menu = popup_menu(legend)
            menu.addAction(tr("&Select"), partial(self._choose, entry, "replace"))
            menu.addAction(tr("&Train on This Group"), partial(self._train_on, entry))
            menu.addAction(tr("Sho&w") if entry.hidden else tr("&Hide"), partial(self._toggle, entry))
            menu.addAction(tr("Show &All"), lambda: self._panel.change(tr("Show All Groups"), hidden=None))
            menu.addAction(tr("&Colour…"), partial(self._ask_colour, entry))
            menu.popup(legend.mapToGlobal(position))

    def _train_on(self, entry: LegendEntry) -> None:
        self._choose(entry, "replace")
        self._panel.context.actions["train_on_rows"].trigger()

    def _ask_colour(self, entry: LegendEntry) -> None:
        group, context = entry.group, self._panel.context
        if group and entry.symbol:
            dialog = QColorDialog(QColor(entry.symbol.colour), context.window)
            dialog.colorSelected.connect(
                lambda colour: context.apply(tr("Change a Colour"), with_colour(*group, colour.name()))
            )
            messages.show(dialog)
