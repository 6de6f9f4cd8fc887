"""Labels and their fonts, with users' text kept as text wherever Qt would read markup in it."""

import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy


def literal(text: str) -> str:
    """For tooltips and other places that parse HTML."""
    return f"<span style='white-space: pre-wrap'>{escape(text)}</span>" if text else ""


def unmnemonic(text: str) -> str:
    """For buttons, menu items and tabs, where & marks a shortcut."""
    return text.replace("&", "&&")


def without_key(text: str) -> str:
    """A command's words, without the mark of its key, which Chinese puts in brackets."""
    return re.sub(r"&(&)|\(&\w\)|&", r"\1", text.partition("\t")[0])


def plain_label(text: str = "", wrap: bool = False) -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    return label


def muted_label(text: str = "", wrap: bool = False) -> QLabel:
    label = plain_label(text, wrap)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


class ElidedLabel(QLabel):
    """A muted line that takes the room that is left, and ends in … where that is too little."""

    def __init__(self, text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, text=text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            room = self.contentsRect()
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


def heading_label(text: str = "") -> QLabel:
    label = plain_label(text)
    font = label.font()
    font.setWeight(QFont.Weight.DemiBold)
    label.setFont(font)
    label.setContentsMargins(4, 3, 4, 3)
    return label


def scaled_font(font: QFont, scale: float) -> QFont:
    scaled = QFont(font)
    scaled.setPointSizeF(font.pointSizeF() * scale)
    return scaled
