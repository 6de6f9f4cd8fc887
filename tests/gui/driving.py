"""Drives the window as a user does."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog, QLineEdit, QMessageBox

from pcadesk.base.assets import asset

WINE = asset("samples", "wine.xlsx")
LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def settle(qtbot, window):
    """Wait until no job is running and everything is drawn."""
    QApplication.processEvents()
    qtbot.waitUntil(lambda: not window.context.runner.jobs, timeout=30_000)
    QApplication.processEvents()


def open_file(qtbot, window, path):
    window.documents.open(path)
    settle(qtbot, window)


def dialog_of(qtbot, window, kind=QDialog):
    """The open dialog of a kind, once there is one."""
    qtbot.waitUntil(lambda: any(dialog.isVisible() for dialog in window.findChildren(kind)))
    return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()][-1]


def go_to(qtbot, window, title):
    """Click a tab, and give its page."""
    bar = window.pages.tabBar()
    index = [bar.tabText(each) for each in range(bar.count())].index(title)
    qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
    settle(qtbot, window)
    return window.pages.widget(index)


def choose(qtbot, box, words):
    """Pick from a drop-down list with the keyboard."""
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(words, Qt.MatchFlag.MatchExactly), 0))
    qtbot.keyClick(box.view(), Qt.Key.Key_Return)
    assert box.currentText() == words


def name_file(qtbot, window, path, kind=None):
    """Type a path into the file dialog that is opening."""
    dialog = dialog_of(qtbot, window, QFileDialog)
    if kind:
        words = next(each for each in dialog.nameFilters() if each.startswith(kind))
        choose(qtbot, dialog.findChild(QComboBox, "fileTypeCombo"), words)
    edit = dialog.findChild(QLineEdit, "fileNameEdit")
    edit.setText(str(path))
    qtbot.keyClick(edit, Qt.Key.Key_Return)


def answer(qtbot, window, button):
    """Click a button of the message that is showing, and give its text."""
    box = dialog_of(qtbot, window, QMessageBox)
    text = box.text()
    qtbot.mouseClick(next(each for each in box.buttons() if each.text().replace("&", "") == button), LEFT)
    return text


def press(qtbot, window, key):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)


def move(canvas, position, buttons=Qt.MouseButton.NoButton, keys=NO_KEY):
    position, viewport = QPointF(position), canvas.viewport()
    event = QMouseEvent(
        QEvent.Type.MouseMove,
        position,
        viewport.mapToGlobal(position),
        Qt.MouseButton.NoButton,
        buttons,
        keys,
    )
    QApplication.sendEvent(viewport, event)


def click(qtbot, canvas, x, y, keys=NO_KEY):
    """Click at a data position."""
    qtbot.mouseClick(canvas.viewport(), LEFT, keys, canvas.position_of(x, y).toPoint())


def drag(qtbot, canvas, *path, keys=NO_KEY):
    """Drag through data positions."""
    first, *rest = [canvas.position_of(x, y).toPoint() for x, y in path]
    qtbot.mousePress(canvas.viewport(), LEFT, keys, first)
    for position in rest:
        move(canvas, position, LEFT, keys)
    qtbot.mouseRelease(canvas.viewport(), LEFT, keys, rest[-1])


def marks(panel, kind):
    """The marks of one kind that a plot panel is showing."""
    return [mark for mark in panel.canvas.figure.marks if isinstance(mark, kind)]


def wheel(canvas, position, angle):
    """Turn the wheel, by 120 for each notch."""
    phase, on_screen = Qt.ScrollPhase.NoScrollPhase, canvas.viewport().mapToGlobal(position)
    event = QWheelEvent(
        position, on_screen, QPoint(), QPoint(0, angle), Qt.MouseButton.NoButton, NO_KEY, phase, False
    )
    QApplication.sendEvent(canvas.viewport(), event)


def click_legend(qtbot, panel, text, across):
    legend = panel.view.legend
    line = next(number for number, entry in enumerate(legend.entries) if entry.text.startswith(text))
    down = legend.visualItemRect(legend.item(line)).center().y()
    qtbot.mouseClick(legend.viewport(), LEFT, pos=QPoint(across, down))
