"""Labels and their fonts, with users' text kept as text wherever Qt would read markup in it."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QLabel


def literal(text: str) -> str:
    """For tooltips and other places that parse HTML."""
    return f"<span style='white-space: pre-wrap'>{escape(text)}</span>" if text else ""


def unmnemonic(text: str) -> str:
    """For buttons, menu items and tabs, where & marks a shortcut."""
    return text.replace("&", "&&")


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
