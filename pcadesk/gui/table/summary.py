"""A column at a glance: its figures and its histogram, or its commonest texts."""

import numpy as np
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.translation import tr
from pcadesk.base.words import shortened
from pcadesk.data.annotations import annotation_lines
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.formulas.columns import formula_text
from pcadesk.data.role_names import ROLE_NAMES
from pcadesk.data.table import Table
from pcadesk.gui.table.look import Look
from pcadesk.gui.widgets.numerals import readable
from pcadesk.gui.widgets.text import literal

_WIDTH, _HEIGHT, _MOST_BINS, _MOST_LEVELS = 220, 56, 24, 8


def summary_html(look: Look, column: int) -> str:
    table = look.model.table
    about = ", ".join(filter(None, [table.units[column], ROLE_NAMES[look.model.marks.role(column)]]))
    title = f"<b>{literal(shortened(table.names[column], 80))}</b> {literal(f'({about})')}"
    lines = "".join(_line(literal(name), value) for name, value in figures(table, column))
    picture = _histogram(_finite(table, column), look.colours.highlight) if table.is_number[column] else ""
    formula = [f"= {shortened(text, 200)}"] if (text := formula_text(table, column)) else []
    heading = "<br>".join([title, *map(literal, [*formula, *annotation_lines(table, column)])])
    return f"<table width={_WIDTH}><tr><td colspan=2>{heading}</td></tr>{picture}{lines}</table>"


def figures(table: Table, column: int) -> list[tuple[str, str]]:
    """Over all rows, excluded ones too."""
    cells = table.cells(column)
    if isinstance(cells, Categorical):
        return _text_figures(cells)
    values, kinds = _finite(table, column), np.bincount(table.cell_text_of(column).kinds, minlength=len(Kind))
    counts = [
        (tr("of which marked"), kinds[Kind.MARKED]),
        (tr("Below a limit"), kinds[Kind.BELOW]),
        (tr("Above a limit"), kinds[Kind.ABOVE]),
        (tr("Missing"), table.n_rows - len(values) - kinds[Kind.BELOW] - kinds[Kind.ABOVE]),
        (tr("of which codes"), kinds[Kind.CODE]),
        (tr("of which flagged"), kinds[Kind.WORD]),
    ]
    lines = [(tr("Numbers"), f"{len(values):,}"), *((name, f"{count:,}") for name, count in counts if count)]
    return lines + [(name, readable(value)) for name, value in _moments(values).items()]


def _moments(values: Floats) -> dict[str, float]:
    if len(values) < 2:
        return {}
    with np.errstate(all="ignore"):
        spread = {tr("Mean"): values.mean(), tr("Standard deviation"): values.std(ddof=1)}
        return spread | {
            tr("Minimum"): values.min(),
            tr("Median"): np.median(values),
            tr("Maximum"): values.max(),
        }


def _text_figures(cells: Categorical) -> list[tuple[str, str]]:
    counts, used = cells.counts, np.flatnonzero(cells.counts)
    repeated = used[counts[used] > 1] if len(used) > _MOST_LEVELS else used
    commonest = repeated[np.argsort(-counts[repeated], kind="stable")[:_MOST_LEVELS]].tolist()
    levels = [(shortened(cells.levels[code], 40) or tr("(blank)"), f"{counts[code]:,}") for code in commonest]
    return [(tr("Different texts"), f"{len(used):,}"), *levels]


def _finite(table: Table, column: int) -> Floats:
    values = np.ascontiguousarray(table.numbers(column))
    return values[np.isfinite(values)]


def _histogram(values: Floats, colour: QColor) -> str:
    if not len(values) or (low := values.min()) == (high := values.max()):
        return ""
    bins = int(np.clip(np.sqrt(len(values)), 5, _MOST_BINS))
    shares = (values / 2 - low / 2) / (high / 2 - low / 2)  # halved, so that no difference overflows
    counts = np.bincount(np.minimum((shares * bins).astype(int), bins - 1))
    image = f"<img width={_WIDTH} height={_HEIGHT} src='data:image/png;base64,{_bars(counts, colour)}'>"
    ends = _line(f"<small>{readable(low, 4)}</small>", f"<small>{readable(high, 4)}</small>")
    return f"<tr><td colspan=2>{image}</td></tr>{ends}"


def _bars(counts: Ints, colour: QColor) -> str:
    """As a PNG in base 64, at twice its size for dense screens. A bin with one value can still be seen."""
    image = QImage(2 * _WIDTH, 2 * _HEIGHT, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    step = image.width() / len(counts)
    heights = np.maximum(counts / counts.max() * image.height(), 4 * (counts > 0))
    with QPainter(image) as painter:
        for place, height in enumerate(heights.tolist()):
            painter.fillRect(QRectF(place * step, image.height() - height, step - 2, height), colour)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stub asks for bytes
    return bytes(buffer.data().toBase64().data()).decode()


def _line(left: str, right: str) -> str:
    return f"<tr><td>{left}</td><td align=right>{right}</td></tr>"
