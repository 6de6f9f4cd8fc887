"""The colour bar beside the axes."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from pcadesk.figure import keys
from pcadesk.figure.axes import widest_text
from pcadesk.figure.marks import ColourBar
from pcadesk.figure.palette import ramp
from pcadesk.figure.rich_text import plain
from pcadesk.figure.text import SMALL
from pcadesk.gui.canvas.styles import POINT, Style
from pcadesk.gui.widgets.text import muted_label

_MARGIN = 4  # pixels


class ColourBarView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bar: ColourBar | None = None
        self._item: pg.ColorBarItem | None = None  # made when first needed, since it takes 5 ms
        self._title = muted_label()
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(_MARGIN, 2 * _MARGIN, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self._title)

    def show_bar(self, bar: ColourBar | None) -> None:
        if bar != self._bar:
            self._bar = bar
            self._refresh()
        self.setVisible(bar is not None)

    def wanted_width(self) -> int:
        if self._bar is None:
            return 0
        font = Style.of(self).font
        ticks = keys.colour_bar_ticks(self._bar, keys.COLOUR_BAR_LONGEST * font.size, font)
        return round(max(font.width(self._bar.label), widest_text(ticks, font) + 2 * font.size)) + 3 * _MARGIN

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._refresh()

    def _refresh(self) -> None:
        if self._bar is None:
            return
        style, item = Style.of(self), self._item or self._make_item()
        self.setMaximumHeight(round((keys.COLOUR_BAR_LONGEST + 3) * style.font_size))
        self._title.setText(style.font.elided(plain(self._bar.label), self.width() - 2 * _MARGIN))
        item.getViewWidget().setBackground(style.colour("paper"))
        item.setColorMap(pg.ColorMap(None, ramp(self._bar.ramp)))
        axis = item.getAxis("right")
        axis.setTicks([keys.colour_bar_ticks(self._bar, self.height() - 3 * style.font_size, style.font)])
        axis.setTickPen(style.pen("faint", 1 / POINT))
        axis.setTextPen(style.colour("muted"))
        axis.setTickFont(style.qt_font(SMALL * style.font_size))
        axis.setWidth(max(self.width() - _MARGIN - keys.COLOUR_BAR_WIDTH * style.font_size - 2, 0))

    def _make_item(self) -> pg.ColorBarItem:
        """Its levels stay at 0 and 1, since the ticks come as shares of its length."""
        width = keys.COLOUR_BAR_WIDTH * Style.of(self).font_size
        item = self._item = pg.ColorBarItem(width=width, interactive=False, colorMapMenu=False)
        item.layout.setContentsMargins(0, 2 * _MARGIN, 0, 2 * _MARGIN)
        for side in ("left", "top", "bottom"):
            item.hideAxis(side)
        item.getAxis("right").setPen(None)
        item.getAxis("right").setStyle(tickLength=3, tickTextOffset=3, tickAlpha=255)
        view = pg.GraphicsView()
        view.setEnabled(False)  # it takes no focus, drops or wheel
        view.setMinimumSize(1, 1)
        view.setCentralItem(item)
        self._layout.addWidget(view, 1)
        return item
