"""Works the data table with the mouse and the keyboard."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from tests.gui.driving import LEFT, NO_KEY, open_file, settle

Key = Qt.Key
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
SOILS = """Sample,Site,pH,Zn,Cu
S1,up,6.1,30,0.30000000000000004
S2,up,7.2,10,2.5
S10,down,5.3,50,-1.5
S4,down,8.4,20,4.5
S5,up,6.6,41,3.25
"""


class Hands:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session
        self.panel, self.grid = window.table, window.table.grid

    @property
    def table(self):
        return self.session.project.table

    def open(self, path, text=SOILS):
        path.write_text(text, encoding="utf-8")
        open_file(self.qtbot, self.window, path)
        self.grid.setFocus()
        return self

    def settle(self):
        settle(self.qtbot, self.window)

    def point(self, line, column):
        self.grid.scrollTo(index := self.grid.model().index(line, column))
        return self.grid.visualRect(index).center()

    def click(self, line, column, keys=NO_KEY):
        self.qtbot.mouseClick(self.grid.viewport(), LEFT, keys, self.point(line, column))

    def block(self, first, last):
        self.click(*first)
        self.click(*last, SHIFT)

    def click_row(self, line, keys=NO_KEY):
        self.qtbot.mouseClick(self.grid.side.viewport(), LEFT, keys, QPoint(5, self.point(line, 0).y()))

    def click_column(self, column, keys=NO_KEY):
        self.qtbot.mouseClick(self.grid.top.viewport(), LEFT, keys, QPoint(self.point(0, column).x(), 5))

    def press(self, key, keys=NO_KEY):
        self.qtbot.keyClick(QApplication.focusWidget(), key, keys)

    def type(self, text):
        for letter in text:
            self.press({"\n": Key.Key_Return, "\t": Key.Key_Tab}.get(letter, letter))

    def run(self, command):
        action = self.window.context.actions[command]
        assert action.isEnabled()
        action.trigger()

    def right_click(self, view, point):
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=point)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.viewport().mapToGlobal(point))
        QApplication.sendEvent(view.viewport(), event)

    def pick(self, words):
        """Click an item of the open menu."""
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().replace("&", "") == words)
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

    def back_to_window(self):
        """With no window manager, nothing returns the focus when a dialog closes."""
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def column(self, column):
        return self.table.texts(column).tolist()

    def shown(self, column=0):
        cells = self.grid.cells
        return [cells.index(line, column).data() for line in range(len(cells.rows))]

    def labels(self, ids):
        return [self.table.text(row, 0) for row in self.table.rows_of(ids)]

    def roles(self):
        return [self.session.project.recipe.roles.of(self.table, c) for c in range(self.table.n_columns)]
