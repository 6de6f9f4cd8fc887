"""Columns that are computed from others: totals, indices, scores and predictions."""

import re

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing.vocabulary import ends_in_total, names_summary, statistics_named, tokens
from pcadesk.data.table import Table

_ROWS = 50  # that are compared
_MOST = 12  # columns that are examined
_MOST_PARTS = 2000  # beside a column that is not named as a summary
_MOST_SUBTOTALLED = 60  # columns, among which a total with any name may stand anywhere
# As SPSS names them. Its PRE_1 and RES_1 could as well be items.
_SAVED = re.compile(r"(?:FAC|Dis)\d+_\d+|(?:ZPR|[SZ]RE|COO|MAH|QCL|CLU\d+)_\d+")
_COMPONENT = re.compile(
    r"(?i)(?:\w+[ ._](?=pc))?"
    r"(?:pca?|pcoa|prin|dim|comp|(?:principal[ ._]?)?component|n?mds|umap|tsne|ax(?:is|e))[ ._]?\d\d?"
)
_LIBRARY_SIZE = re.compile(
    r"(?:total|sum|n|num) (?:of )?(?:reads?|counts?|seq\w*|abundance|individuals)"
    r"|lib(?:rary)? ?size|(?:read|seq\w*) depth"
)
_INDICES = frozenset(tokens("overall composite final score index 综合得分 总分"))  # not shown
_MODELLED = frozenset(tokens("predicted prediction pred fitted forecast resid misfit rmse"))  # not shown


def summary_columns(table: Table, suspects: list[int], measured: list[int]) -> list[int]:
    """The `suspects` that summarise a run of `measured` columns, directly to their left or right."""
    named = [c for c in suspects if {"sum", "mean", "sd"} & {*statistics_named(table.names[c])}]
    plainly = [column for column in named if names_summary(table.names[column])][:_MOST]
    edges = [*suspects[:1], *suspects[-1:]] if len(measured) <= _MOST_PARTS else []
    examined = list(dict.fromkeys([*plainly, *edges, *named]))[:_MOST]
    if len(measured) <= _MOST_SUBTOTALLED:
        examined = sorted({*examined, *_largest_of_neighbours(table, suspects)})
    parts = np.setdiff1d(measured, plainly)
    if not examined or len(parts) < 2 or table.n_rows < 3:
        return []
    cells = np.column_stack([table.numbers(column)[:_ROWS] for column in parts.tolist()])
    found: list[int] = []
    for column in examined:
        own, is_part = table.numbers(column)[:_ROWS], ~np.isin(parts, found)
        sides = [cells[:, is_part & (parts < column)][:, ::-1], cells[:, is_part & (parts > column)]]
        if column in plainly:  # subtotals may lie between a total and its parts
            is_part &= ~np.isin(parts, named)
            sides += [cells[:, is_part & (parts < column)][:, ::-1]]
        # `Total protein` is albumin and globulin, but is measured too. A spectrum's end is a mean by chance.
        fewest = 2 if column in plainly else 3
        # A plain total may take in parts that are not listed, such as the loss on ignition.
        is_plain = column in plainly and ends_in_total(table.names[column])
        is_total = (is_plain or _names_library_size(table.names[column])) and _exceeds(own, cells)
        if is_total or any(_summarises(own, side, fewest, sums_only=column not in named) for side in sides):
            found.append(column)
    return found


def _names_library_size(name: str) -> bool:
    return bool(_LIBRARY_SIZE.fullmatch(" ".join(tokens(name))))


def _largest_of_neighbours(table: Table, columns: list[int]) -> list[int]:
    """Those that could be the sum of the three before them, by their first row."""
    first = [np.nan_to_num(table.numbers(column)[0]) for column in columns]
    parts = {at: first[at - 3 : at] for at in range(3, len(columns))}
    return [
        columns[at] for at, own in parts.items() if first[at] >= max(0.99 * sum(own), 1.05 * max(own)) > 0
    ]


def _exceeds(own: Floats, cells: Floats) -> bool:
    return cells.shape[1] > 3 and bool(np.sum(own[:, None] >= cells) > 2 * np.sum(own[:, None] < cells))


def _summarises(own: Floats, cells: Floats, fewest: int, sums_only: bool) -> bool:
    """Whether nearly every value is the sum, mean or deviation of the first few cells of its row."""
    own, cells = own[own != 0], cells[own != 0]  # rare species agree in their zeros
    if len(np.unique(own)) < (6 if sums_only else 1 + 2 * (len(own) < _ROWS / 2 and not np.any(own % 1))):
        return False  # a few small counts add up by chance
    with np.errstate(all="ignore"):
        counts, sums = np.cumsum(~np.isnan(cells), axis=1), np.nancumsum(cells, axis=1)
        deviations = np.sqrt((np.nancumsum(cells**2, axis=1) - sums**2 / counts) / (counts - 1))
        forms = np.stack([sums] if sums_only else [sums, sums / counts, deviations])[:, :, fewest - 1 :]
        agree = np.isclose(forms, own[:, None], rtol=0.005, atol=0)
    if np.isclose(cells, own[:, None], rtol=0.005, atol=0).mean(axis=0).max(initial=0) > 0.8:
        return False  # it is like one large column, to which the others add nothing
    return bool(np.any(agree.mean(axis=1) >= (0.95 if sums_only else 0.8)))


def derived_indices(table: Table, measured: list[int]) -> list[int]:
    """Weighted sums of the other columns: those named as totals, or else the last few if they are exact."""
    if not 4 <= len(measured) <= 40:
        return []
    cells = np.column_stack([table.numbers(column)[: 4 * _ROWS] for column in measured])
    cells = cells[(np.abs(cells) < 1e100).all(axis=1)]
    if len(cells) < len(measured) + 10 or not np.ptp(cells, axis=0).all():
        return []
    for first in range(max(6, len(measured) - 3), len(measured)):
        if all(_is_index(own, cells[:, :first], max(6, first // 2), 1e-5) for own in cells[:, first:].T):
            return measured[first:]
    named = [place for place, column in enumerate(measured) if _may_name_index(table.names[column])]
    parts = np.delete(cells, named, axis=1)
    return [measured[at] for at in named if _is_index(cells[:, at], parts, 3, 0.005)]


def _may_name_index(name: str) -> bool:
    """`Overall time` and `quality_score`, as well as `AngerTotal`."""
    words = tokens(name)
    return ends_in_total(name) or not _INDICES.isdisjoint(words[:1] + words[-1:])


def _is_index(own: Floats, parts: Floats, fewest: int, unexplained: float) -> bool:
    """The last share of a whole follows from the other shares too, and a curve's end from the curve."""
    if parts.shape[1] < fewest:
        return False
    own, parts = own - own.mean(), parts - parts.mean(axis=0)
    spreads = parts.std(axis=0)
    weights, _, _, singular_values = np.linalg.lstsq(parts / spreads, own, rcond=None)
    is_exact = np.var(own - (parts / spreads) @ weights) < unexplained * own.var()
    matter = np.abs(weights) > (0.01 + np.sqrt(unexplained) / 2) * own.std()
    is_remainder = np.allclose((weights / spreads)[matter], -1, atol=0.2)
    are_distinct = singular_values[-1] > 0.02 * singular_values[0]
    return bool(is_exact and are_distinct and matter.sum() >= fewest and not is_remainder)


def saved_scores(table: Table, columns: list[int]) -> list[int]:
    """The scores and clusters of an earlier analysis, if they stand beside its variables."""
    components = [column for column in columns if _COMPONENT.fullmatch(table.names[column])]
    found = [c for c in components if abs(np.nansum(own := table.numbers(c))) < 0.2 * np.nansum(np.abs(own))]
    found += [column for column in columns if _SAVED.fullmatch(table.names[column])]
    return found if len(columns) - len(found) >= 3 else []


def predictions(table: Table, columns: list[int]) -> list[int]:
    """What a model made of another column: `yield_predicted` beside `yield`."""
    names = {tokens(table.names[column]): column for column in columns}
    subjects = {c: tuple(word for word in words if word not in _MODELLED) for words, c in names.items()}
    return [column for column, subject in subjects.items() if names.get(subject, column) != column]
