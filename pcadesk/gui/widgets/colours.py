"""The grid's colours, mixed from the palette so that they suit light and dark alike."""

from PySide6.QtGui import QColor, QPalette

from pcadesk.data.roles import Role

# Hues that colour-blind readers can tell apart: on a light ground, and on a dark one.
_HUES = {
    "flagged": ("#c43d00", "#ff8a5c"),
    "remark": ("#9a6a00", "#e6b84a"),
    "filled": ("#00795a", "#4fd1a5"),
    "supplementary": ("#a2437c", "#e59cc6"),
}

_ROLE_HUES = {
    Role.GROUP: "filled",
    Role.IGNORED: "remark",
    Role.SUPPLEMENTARY: "supplementary",
    Role.WEIGHT: "supplementary",
}


class Colours:
    def __init__(self, palette: QPalette) -> None:
        self.paper, self.ink = palette.base().color(), palette.text().color()
        self.head, self.accent = palette.window().color(), palette.link().color()
        self.highlight = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)
        self.muted = mixed(self.paper, self.ink, 0.7)
        self.rule = QColor(self.ink.red(), self.ink.green(), self.ink.blue(), 34)
        dark = self.paper.lightness() < 128
        self.hues = {name: QColor(pair[dark]) for name, pair in _HUES.items()}

    def selected(self, ground: QColor, strongly: bool = True) -> QColor:
        return mixed(ground, self.highlight, 0.28 if strongly else 0.13)

    def of_role(self, role: Role) -> QColor:
        if role in _ROLE_HUES:
            return self.hues[_ROLE_HUES[role]]
        return self.accent if role is Role.LABEL else self.muted


def mixed(ground: QColor, colour: QColor, share: float) -> QColor:
    keep = 1 - share
    return QColor(
        round(keep * ground.red() + share * colour.red()),
        round(keep * ground.green() + share * colour.green()),
        round(keep * ground.blue() + share * colour.blue()),
    )
