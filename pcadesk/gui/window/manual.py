"""The manual, shown from the pages that are installed with the program."""

from typing import Any

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QGridLayout, QListWidget, QTextBrowser, QToolTip, QWidget

from pcadesk.base.assets import manual
from pcadesk.gui.widgets.basic import made, text_field

PAGES = (
    "tutorial",
    "window",
    "reading",
    "editing",
    "preparing",
    "plots",
    "analyses",
    "groups",
    "monitoring",
    "steps",
    "rankings",
    "pictures",
    "categories",
    "figures",
    "exporting",
    "panels",
    "reports",
    "methods",
    "scripting",
    "project-format",
)


class Manual(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("pcadesk manual")
        self.browser = _Browser()
        self.contents = made(QListWidget(), accessibleName="Pages", maximumWidth=220)
        self.search = text_field("Search the manual")
        self.search.returnPressed.connect(self._find)
        self.search.setMaximumWidth(220)
        self._files = [manual() / f"{page}.md" for page in PAGES]
        self.contents.addItems(
            [file.read_text("utf-8").partition("\n")[0].lstrip("# ") for file in self._files]
        )
        self.contents.currentRowChanged.connect(
            lambda row: self.browser.setSource(QUrl.fromLocalFile(self._files[row]))
        )
        self.contents.setCurrentRow(0)
        layout = QGridLayout(self)
        layout.addWidget(self.contents, 0, 0)
        layout.addWidget(self.search, 1, 0)
        layout.addWidget(self.browser, 0, 1, 2, 1)
        self.resize(1040, 680)

    def _find(self) -> None:
        """Further down this page, and then on the following ones."""
        words, pages = self.search.text(), self.contents.count()
        for _ in range(pages + 1):
            if self.browser.find(words):
                return
            self.contents.setCurrentRow((self.contents.currentRow() + 1) % pages)
            self.browser.moveCursor(QTextCursor.MoveOperation.Start)
        self.contents.setCurrentRow((self.contents.currentRow() - 1) % pages)
        QToolTip.showText(self.search.mapToGlobal(QPoint()), "Not found", self.search)


class _Browser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.document().setDocumentMargin(16)
        self.sourceChanged.connect(self._rule_tables)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        data = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return data
        ratio = self.devicePixelRatioF()
        image = QImage.fromData(data).scaledToWidth(
            round(720 * ratio), Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        return image

    def _rule_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setCellPadding(4)
                style.setBorderCollapse(True)
                style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderBrush(self.palette().mid())
                table.setFormat(style)
