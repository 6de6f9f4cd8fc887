"""The manual, shown from the pages that are installed with the program."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QToolTip,
    QWidget,
)

from pcadesk.base.assets import manual
from pcadesk.base.translation import language, tr, translated_file
from pcadesk.gui.widgets.basic import made, text_field
from pcadesk.gui.widgets.messages import room
from pcadesk.gui.widgets.text import scaled_font

_GUIDES = (  # not shown
    "missing-values groups clusters ranking questionnaire categories spectra peaks monitoring pictures "
    "by-hand figures report"
)
_REFERENCE = (  # not shown
    "reading formats editing preparing plots analyses groups rankings categories monitoring pictures steps "
    "figures panels reports exporting methods error-rates scripting"
)
SECTIONS = {  # the files of docs/ that are for users; the others are for maintainers
    tr("Getting started"): ["tutorial.md", "window.md", "glossary.md", "other-programs.md"],
    tr("How-to guides"): [f"guides/{page}.md" for page in _GUIDES.split()],
    tr("Reference pages"): [f"{page}.md" for page in _REFERENCE.split()],
}
_PICTURE_WIDTH = 780
_BESIDE_PICTURE = 360  # the list of pages, the margins and a scroll bar


def anchor(heading: str) -> str:
    """What follows the # in a link to this heading."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


class Manual(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("pcadesk manual"))
        self.browser = _Browser()
        self.browser.anchorClicked.connect(self._follow)
        self.contents = made(
            QListWidget(), accessibleName=tr("Pages"), maximumWidth=270, wordWrap=True, spacing=2
        )
        self.search = made(text_field(tr("Search the manual")), maximumWidth=270)
        self.search.returnPressed.connect(self._find)
        self._rows: dict[str, int] = {}
        self._pages: dict[int, Path] = {}
        for title, pages in SECTIONS.items():
            self._add_section(title, pages)
        self.contents.currentRowChanged.connect(self._show)
        self.contents.setCurrentRow(min(self._pages))
        layout = QGridLayout(self)
        layout.addWidget(self.contents, 0, 0)
        layout.addWidget(self.search, 1, 0)
        layout.addWidget(self.browser, 0, 1, 2, 1)
        self.resize(1140, 680)

    def _add_section(self, title: str, pages: list[str]) -> None:
        heading, font = QListWidgetItem(title, self.contents), scaled_font(self.font(), 1.1)
        font.setBold(True)
        heading.setFont(font)
        heading.setForeground(self.palette().placeholderText())
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        for page in pages:
            row = self._rows[page] = self.contents.count()
            self._pages[row] = translated_file(manual(), page)
            self.contents.addItem(self._pages[row].read_text("utf-8").partition("\n")[0].lstrip("# "))

    def _show(self, row: int) -> None:
        if row in self._pages:
            self.browser.setSource(QUrl.fromLocalFile(self._pages[row]))

    def _follow(self, link: QUrl) -> None:
        """A link leads to the page in the user's language, whichever language it names."""
        target = Path(self.browser.source().resolved(link).toLocalFile()).relative_to(manual())
        self.contents.setCurrentRow(self._rows[target.as_posix().removeprefix(f"{language()}/")])
        self.browser.go_to_heading(link.fragment())

    def _find(self) -> None:
        """Further down this page, and then on the following ones."""
        rows = list(self._pages)
        at = rows.index(self.contents.currentRow())
        if self.browser.find(self.search.text()):
            return
        for row in rows[at + 1 :] + rows[: at + 1]:
            self.contents.setCurrentRow(row)
            self.browser.moveCursor(QTextCursor.MoveOperation.Start)
            if self.browser.find(self.search.text()):
                return
        QToolTip.showText(self.search.mapToGlobal(QPoint()), tr("Not found"), self.search)


class _Browser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        made(self, accessibleName=tr("Page"), openLinks=False, font=scaled_font(self.font(), 1.1))
        self.document().setDocumentMargin(16)
        self.sourceChanged.connect(self._rule_tables)
        self.sourceChanged.connect(self._space_headings)

    def go_to_heading(self, name: str) -> None:
        """Qt gives the headings of Markdown no anchors."""
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor(block.text()) == name:
                self.moveCursor(QTextCursor.MoveOperation.End)  # so that the heading ends up at the top
                self.setTextCursor(QTextCursor(block))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        data = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not data:
            return data  # a page that is being left seeks its pictures in the next one's folder
        image, ratio = QImage.fromData(data), self.devicePixelRatioF()
        width = round(min(image.width(), _PICTURE_WIDTH, room(self).width() - _BESIDE_PICTURE) * ratio)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _blocks(self) -> list[QTextBlock]:
        return list(map(self.document().findBlockByNumber, range(self.document().blockCount())))

    def _space_headings(self) -> None:
        for block in self._blocks()[1:]:
            if block.blockFormat().headingLevel():
                style = QTextBlockFormat()
                style.setTopMargin(20)
                QTextCursor(block).mergeBlockFormat(style)

    def _rule_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setCellPadding(4)
                style.setBorderCollapse(True)
                style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderBrush(self.palette().mid())
                table.setFormat(style)
