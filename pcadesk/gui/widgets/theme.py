"""Light and dark: the application's palette, and the plot colours that go with it."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from pcadesk.base.translation import tr
from pcadesk.figure.palette import DARK, LIGHT, Theme

THEMES = {"system": tr("Follow the &System"), "light": tr("&Light"), "dark": tr("&Dark")}
_Role = QPalette.ColorRole
_COLOURS = {  # light, dark
    _Role.Window: ("#f1f3f5", "#272b30"),
    _Role.Base: (LIGHT.colour("paper"), DARK.colour("paper")),
    _Role.AlternateBase: ("#f7f8fa", "#22262a"),
    _Role.Button: ("#f6f7f9", "#333940"),
    _Role.Highlight: ("#0072b2", "#2a7fb8"),
    _Role.Accent: ("#0072b2", "#4aa8e0"),
    _Role.Link: ("#0069a5", "#6cbcec"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.ToolTipBase: ("#ffffff", "#333940"),
    _Role.PlaceholderText: ("#505963", "#b3bcc5"),  # captions too, so it must be easy to read
    _Role.Mid: ("#cfd5db", "#474e56"),
}
_TEXTS = (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)


def theme_of(widget: QWidget) -> Theme:
    return DARK if widget.palette().color(_Role.Window).lightness() < 128 else LIGHT


def use_theme(name: str) -> None:
    hints = QApplication.styleHints()
    dark = name == "dark" or (name != "light" and hints.colorScheme().name == "Dark")  # not shown
    theme = DARK if dark else LIGHT
    palette = QPalette(QColor(_COLOURS[_Role.Button][dark]), QColor(_COLOURS[_Role.Window][dark]))
    for role, colours in _COLOURS.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in _TEXTS:
        palette.setColor(role, QColor(theme.colour("ink")))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#6c757e" if dark else "#a2aab2"))
    QApplication.setPalette(palette)
    # Fusion's outlines are a darker shade of the window, which on a dark window cannot be seen.
    for kind in ("QLineEdit", "QAbstractSpinBox"):
        outlined = QPalette(palette)
        outlined.setColor(_Role.Window, QColor("#6f7a86" if dark else _COLOURS[_Role.Window][0]))
        QApplication.setPalette(outlined, kind)  # type: ignore[arg-type]  # the stub asks for bytes
    for kind, ground in {"QCheckBox": "#555e68", "QRadioButton": "#555e68", "QMenu": "#363c44"}.items():
        palette.setColor(_Role.Base, QColor(ground if dark else "#ffffff"))
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]  # the stub asks for bytes
    for widget in QApplication.allWidgets():
        if sheet := widget.styleSheet():  # which has copied the old palette
            widget.setStyleSheet(sheet)
