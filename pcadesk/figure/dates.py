"""A column of dates or times, which the table keeps as text, as a time axis."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.figure.marks import Axis, Range

_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%d-%b-%Y", "%d %b %Y")
_TIMES = ("", " %H:%M", " %H:%M:%S%.f", "T%H:%M:%S%.f")
_SHORT_YEAR = r"^(\d{1,2}[./-]\w{1,3}[./-])(\d\d)(\s|$)"
_UNITS: Final = ("Y", "M", "D", "h", "m", "s")
_DAY = 86_400_000  # milliseconds


def days_of(texts: Sequence[str]) -> tuple[Floats, str] | None:
    """Days since 1970, with a note if the order of day and month was a guess. None unless all are dates."""
    import polars as pl

    cells = pl.Series(texts, dtype=pl.String).replace("", None)
    filled = len(cells) - cells.null_count()
    cells = cells.str.replace(r"^(\d{1,2}:\d\d)", "1970-01-01 $1")  # a time of day alone
    cells = cells.str.replace(_SHORT_YEAR, "${1}20${2}${3}")
    readings = {}
    for day in _DAYS:
        forms = [cells.str.to_datetime(day + time, time_unit="ms", strict=False) for time in _TIMES]
        read = pl.select(pl.coalesce(forms)).to_series()
        if filled and len(read) - read.null_count() == filled:
            readings[day] = read.cast(pl.Int64).cast(pl.Float64).to_numpy() / _DAY
    if not readings:
        return None
    best = min(readings, key=lambda day: np.abs(np.diff(readings[day][~np.isnan(readings[day])])).sum())
    if len(readings) == 1:
        return readings[best], ""
    order = "day before month" if best.startswith("%d") else "month before day"
    return readings[best], f"Dates are read as {order}, which keeps the rows closest to time order."


def date_axis(label: str, span: Range) -> Axis:
    """Ticks at whole years, months, days, hours or minutes: the longest unit that gives a few."""
    low, high = (np.datetime64(round(end * _DAY), "ms") for end in span)
    for unit in _UNITS:
        first, last = (end.astype(f"datetime64[{unit}]") + np.timedelta64(1, unit) for end in (low, high))
        if (last - first).astype(int) >= 3:
            break
    moments = np.arange(first, last)
    at = (moments.astype("datetime64[ms]").astype(float) / _DAY).tolist()
    texts = np.datetime_as_string(moments, "m" if unit == "h" else None).tolist()
    texts = [text.removeprefix("1970-01-01T").replace("T", " ") for text in texts]
    return Axis(label, span, tuple(zip(at, texts, strict=True)))
