"""What the cells and headers of a grid need to paint themselves."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter

from pcadesk.base.arrays import Mask
from pcadesk.data.roles import Role
from pcadesk.gui.table.marks import Cell
from pcadesk.gui.table.model import GridModel
from pcadesk.gui.widgets.colours import Colours

PADDING = 5
# Combined once, since Qt's flags are slow in Python. Unclipped, since some fonts hang _ below their height.
_UNCLIPPED = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip)
LEFT, RIGHT = int(Qt.AlignmentFlag.AlignLeft) | _UNCLIPPED, int(Qt.AlignmentFlag.AlignRight) | _UNCLIPPED


class CellLook(NamedTuple):
    """All that a cell is painted from, apart from Qt's own selection and focus."""

    cell: Cell
    excluded: bool
    supplementary: bool
    ignored: bool  # as its column is
    unscored: bool
    linked: bool  # in the Session's selection


@dataclass(eq=False)
class Look:
    model: GridModel
    colours: Colours
    # The Session's selection, by the table's positions. A million scattered rows are too many for Qt's own.
    rows: Mask = field(default_factory=lambda: np.zeros(0, bool))
    columns: Mask = field(default_factory=lambda: np.zeros(0, bool))
    tints_columns: bool = True  # not while the columns are only those of some selected cells

    def of_cell(self, line: int, column: int) -> CellLook | None:
        """None for a spare cell."""
        row, marks = self.model.row_of(line), self.model.marks
        if row is None or column >= self.model.table.n_columns:
            return None
        return CellLook(
            marks.cell(row, column),
            bool(marks.excluded[row]),
            bool(marks.supplementary[row]),
            marks.role(column) is Role.IGNORED,
            bool(marks.unscored[row]),
            bool(self.rows[row] or (self.tints_columns and self.columns[column])),
        )


def draw_rules(painter: QPainter, rect: QRect, colour: QColor) -> None:
    """The lines to the right of a cell and under it."""
    painter.fillRect(rect.right(), rect.top(), 1, rect.height() - 1, colour)
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour)


def draw_text(painter: QPainter, rect: QRect, text: str, colour: QColor, align: int) -> None:
    """On one line, padded, and shortened to fit."""
    room = rect.adjusted(PADDING, 0, -PADDING, 0)
    line = " ".join(text[:300].splitlines())
    line = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, room.width())
    painter.setPen(colour)
    painter.drawText(room, align, line)
