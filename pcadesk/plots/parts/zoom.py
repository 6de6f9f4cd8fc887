"""A saved zoom, and whether it still means anything for a figure."""

from typing import Any

from pcadesk.figure.marks import Figure, Points, Range

_MOST_DRIFT = 0.25  # of the ends of an axis, against its length; beyond it, the plot is another picture
_MOST_SHARE = 1e6


def zoom_setting(figure: Figure, x: Range, y: Range) -> dict[str, Any]:
    """What a view saves in order to show these ranges of the untouched figure."""
    whole = [float(end) for end in (*figure.x.range, *figure.y.range)]
    return {"shares": shares_of(figure, x, y), "of": whole, "analysis": figure.analysis_id}


def shares_of(figure: Figure, x: Range, y: Range) -> list[float]:
    spans = (figure.x.range, figure.x.range, figure.y.range, figure.y.range)
    return [float((end - low) / (high - low)) for end, (low, high) in zip((*x, *y), spans, strict=True)]


def zoomed_ranges(figure: Figure, zoom: Any) -> tuple[Range, Range] | None:
    """The same coordinates as when it was made. None in another analysis, or after a large change."""
    own = (*figure.x.range, *figure.y.range)
    if not isinstance(zoom, dict):  # shares alone, as format 1 has them
        zoom = {"shares": zoom, "of": own, "analysis": figure.analysis_id}
    shares, whole = saved_numbers(zoom.get("shares"), 4), saved_numbers(zoom.get("of"), 4, 1e300)
    if not (shares and whole) or zoom.get("analysis") != figure.analysis_id:
        return None
    if shares[0] == shares[1] or shares[2] == shares[3]:
        return None
    x, y = _part(whole[:2], shares[:2]), _part(whole[2:], shares[2:])
    drift = max(
        abs(share - end)
        for share, end in zip(shares_of(figure, whole[:2], whole[2:]), (0, 1, 0, 1), strict=True)
    )
    return (x, y) if drift < 1e-6 or (drift <= _MOST_DRIFT and not _has_lost_points(figure, x, y)) else None


def saved_numbers(saved: Any, count: int, most: float = _MOST_SHARE) -> tuple[Any, ...]:
    """Empty unless a view, which may come from a file edited by hand, holds `count` sane numbers there."""
    fits = isinstance(saved, list | tuple) and len(saved) == count
    sane = fits and all(isinstance(n, int | float) and abs(n) < most for n in saved)
    return tuple(saved) if sane else ()


def _part(span: Range, shares: Range) -> Range:
    return span[0] + shares[0] * (span[1] - span[0]), span[0] + shares[1] * (span[1] - span[0])


def _has_lost_points(figure: Figure, x: Range, y: Range) -> bool:
    rows = [mark for mark in figure.marks if isinstance(mark, Points) and mark.ids]
    inside = ((min(x) <= m.x) & (m.x <= max(x)) & (min(y) <= m.y) & (m.y <= max(y)) for m in rows)
    return bool(rows) and not any(each.any() for each in inside)
