"""A whole Figure as a widget: the canvas, with its legend, colour bar and caption."""

from PySide6.QtGui import QFont, QPalette, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QVBoxLayout, QWidget

from pcadesk.base.words import sentences
from pcadesk.figure.marks import Figure, Look
from pcadesk.figure.rich_text import plain
from pcadesk.gui.canvas.canvas import Canvas
from pcadesk.gui.canvas.colour_bar import ColourBarView
from pcadesk.gui.canvas.legend import Legend
from pcadesk.gui.widgets.text import muted_label

BLANK = Figure("", message=" ")


class FigureView(QWidget):
    def __init__(self, canvas: Canvas, legend_below: bool = False) -> None:
        super().__init__()
        self.canvas, self.legend, self._colour_bar = canvas, Legend(), ColourBarView()
        self._legend_below, self._family = legend_below, ""
        self.caption = muted_label(wrap=True)
        self.caption.setContentsMargins(8, 5, 8, 6)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._keys = QWidget()
        keys = self._beside = QVBoxLayout(self._keys)
        keys.setContentsMargins(0, 0, 0, 0)
        keys.addWidget(self._colour_bar, 100)
        layout = self._grid = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(canvas, 0, 0)
        layout.addWidget(self._keys, 0, 1)
        layout.addWidget(self.caption, 2, 0, 1, 2)
        self._place_legend(legend_below)
        keys.addStretch(1)
        layout.setRowStretch(0, 1)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.show_figure(BLANK)

    def show_figure(self, figure: Figure, moving: bool = False) -> None:
        self._follow(figure.look)
        self.legend.show_entries(figure.legend)
        self._colour_bar.show_bar(figure.colour_bar)
        self.caption.setText(sentences(plain(figure.caption), figure.hint))
        self.caption.setVisible(bool(self.caption.text()))
        self.canvas.setAccessibleName(plain(figure.title))
        self.canvas.show_figure(figure, moving)
        self._size_keys()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_keys()

    def _follow(self, look: Look) -> None:
        """A legend that is printed inside the plot stays outside here, where it hides nothing."""
        is_below = {"below": True, "right": False}.get(look.legend_place, self._legend_below)
        if is_below != self.legend.isWrapping():
            self._place_legend(is_below)
        if look.font != self._family:
            self._family, font = look.font, QFont()  # what it leaves unset is inherited
            if look.font:
                font.setFamilies([look.font, self.font().family()])
            for widget in (self.canvas, self.legend, self._colour_bar):
                widget.setFont(font)

    def _place_legend(self, is_below: bool) -> None:
        self.legend.arrange(is_below)
        if is_below:
            self._grid.addWidget(self.legend, 1, 0, 1, 2)
        else:
            self._beside.insertWidget(1, self.legend, 100)

    def _size_keys(self) -> None:
        if self.legend.isWrapping():
            self.legend.fit_height(self.width())
        beside = [key for key in (self.legend, self._colour_bar) if key.parent() is self._keys]
        wanted = [key.wanted_width() for key in beside if not key.isHidden()]
        room = self.width() // (3 if len(self.legend.entries) < 16 else 5)
        self._keys.setFixedWidth(min(max(wanted, default=0), room))
