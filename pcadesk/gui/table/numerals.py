"""Numbers as the user reads and types them."""

from PySide6.QtCore import QLocale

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
