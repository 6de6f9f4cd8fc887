"""The sidebar's list of analyses. It shows once there is a second one, or a lock."""

from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from pcadesk.base.translation import tr
from pcadesk.gui.app.analysis_commands import has_several
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.app.monitoring_commands import is_locked
from pcadesk.gui.widgets.basic import made, menu_button, refilled, tool_button
from pcadesk.gui.widgets.controls import Chooser


class AnalysesBar(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.chooser = made(Chooser(context.session.switch), accessibleName=tr("Current analysis"))
        self.chooser.setToolTip(tr("The analysis that the settings below belong to."))
        self.add = tool_button(
            "+", lambda: context.actions["duplicate_analysis"].trigger(), tr("Duplicate this analysis")
        )
        commands = "rename_analysis lock_analysis unlock_analysis delete_analysis"
        menu = refilled(QMenu(self), lambda menu: context.fill(menu, commands))
        self.more = menu_button("…", tr("Rename, lock or delete this analysis"), menu)
        self.more.setToolTip(self.more.accessibleName())
        row = made(QHBoxLayout(self), spacing=3)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.chooser, self.add, self.more):
            row.addWidget(widget, int(widget is self.chooser))
        self.hide()
        context.session.on_project.connect(self._follow)

    def _follow(self) -> None:
        self.setVisible(has_several(self._context) or is_locked(self._context))
        if self._context.session.is_open:
            project = self._context.session.project
            names = [
                tr("{name} (locked)", name=each.name) if each.locked else each.name
                for each in project.analyses
            ]
            self.chooser.offer([each.id for each in project.analyses], names)
            self.chooser.show_value(project.current)
