"""Numbers as the user reads and types them."""

import numpy as np
from PySide6.QtCore import QLocale

from pcadesk.base.arrays import Floats
from pcadesk.data.table import number_text


def decimal_mark() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def exact(value: float) -> str:
    """At full precision, or "" for NaN."""
    return number_text(float(value)).replace(".", decimal_mark())


def readable(value: float, digits: int = 6) -> str:
    """To `digits` significant digits, but whole numbers such as ids and counts are never rounded."""
    if value != value:
        return ""
    whole = 10**digits <= abs(value) + 0.5 < 1e15
    return (f"{value:.0f}" if whole else f"{value:.{digits}g}").replace(".", decimal_mark())


def usual_decimals(values: Floats) -> int:
    """The decimals that most of these numbers were written with, or 0 if they have more than a few."""
    values = values[np.abs(values) < 1e6]
    fitting = (places for places in range(5) if (values.round(places) != values).sum() <= len(values) / 50)
    return next(fitting, 0)


def aligned(value: float, decimals: int) -> str:
    """With trailing zeros, so that 14.20 lines up with 13.25. It hides no digit that `readable` shows."""
    if decimals and abs(value) < 1e6 and round(value, decimals) == value:
        return f"{value:.{decimals}f}".replace(".", decimal_mark())
    return readable(value)
