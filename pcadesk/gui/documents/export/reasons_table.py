"""Lists what is left out of the fit, with a cell for each one's reason."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from pcadesk.base.translation import tr
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Project
from pcadesk.project.report import Excluded, give_reasons, reasons
from pcadesk.report.document.exclusions import left_out_columns, left_out_rows

_MOST = 500  # of each kind; more are given their reason together, by selecting them


class ReasonsTable(QTableWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__(0, 2)
        project, table = scene.project, scene.project.table
        rows, columns = left_out_rows(project, scene.result)[:_MOST], left_out_columns(project)[:_MOST]
        self._listed: list[tuple[Excluded, int]] = []
        self._add(project, "rows", table.row_ids[rows].tolist(), project.recipe.roles.row_labels(table, rows))
        names = [tr("{name} (variable)", name=table.names[column]) for column in columns.tolist()]
        self._add(project, "columns", table.column_ids[columns].tolist(), names)
        self.setAccessibleName(tr("Reasons for exclusions"))
        self.setHorizontalHeaderLabels([tr("Left out"), tr("Reason")])
        self.horizontalHeader().setStretchLastSection(True)
        self.setColumnWidth(0, 200)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()

    def applied_to(self, project: Project) -> Project:
        for kind in ("rows", "columns"):
            cells = {each: self.item(row, 1) for row, (own, each) in enumerate(self._listed) if own == kind}
            project = give_reasons(kind, {each: cell.text() for each, cell in cells.items() if cell})(project)
        return project

    def _add(self, project: Project, kind: Excluded, ids: list[int], names: list[str]) -> None:
        known, first = reasons(project, kind), len(self._listed)
        self._listed += [(kind, each) for each in ids]
        self.setRowCount(len(self._listed))
        for row, (each, name) in enumerate(zip(ids, names, strict=True), first):
            label = QTableWidgetItem(name)
            label.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.setItem(row, 0, label)
            self.setItem(row, 1, QTableWidgetItem(known.get(each, "")))
