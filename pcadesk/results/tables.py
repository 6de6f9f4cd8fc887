"""The result tables, for the window, the workbook and the command line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats, Ints
from pcadesk.base.threads import mapped
from pcadesk.data.annotations import annotation_names, annotations_of
from pcadesk.data.categorical import Categorical
from pcadesk.data.edits import shape
from pcadesk.data.roles import Role
from pcadesk.data.table import Store, Table
from pcadesk.fitting.rotation import correlations
from pcadesk.results import contributions, supplementary
from pcadesk.results.derived import DERIVED
from pcadesk.results.sentences import sentences


@dataclass(frozen=True)
class ResultTable:
    title: str
    help: str
    build: Callable[[Result], Table]  # may take a pass over the data
    # "signed" runs either way from 0, "size" upwards from it, and "columns" likewise for each column alone.
    shade: Literal["signed", "size", "columns", "none"] = "none"
    # What its row ids are: the ids of the data's "rows", those of its "columns", or nothing.
    links: Literal["rows", "columns", "none"] = "none"
    condition: Callable[[Result], bool] = lambda result: True  # quick
    large: bool = False  # it has as many cells as the data
    percentages: tuple[int, ...] = ()  # the columns that hold per cents
    summaries: int = 0  # the last columns, which stay when a page has no room for every component
    # Which components it is of, once there is a rotation.
    of: Literal["rotated", "unrotated", ""] = ""
    needs_scores: bool = False  # as do all whose rows are the data's

    def is_possible(self, result: Result) -> bool:
        return result.has_scores or not (self.needs_scores or self.links == "rows")

    def applies(self, result: Result) -> bool:
        return self.is_possible(result) and self.condition(result)

    def annotation_count(self, result: Result) -> int:
        """How many of its last columns are annotations of the variables, and not results."""
        return len(annotation_names(result.table)) if self.links == "columns" else 0

    def heading(self, result: Result) -> str:
        """The title, which after a rotation says whether the table shows it."""
        return f"{self.title} ({self.of})" if self.of and result.basis.rotation is not None else self.title


def _table(
    columns: Mapping[str, Store], blocks: Sequence[tuple[Sequence[str], Floats]] = (), ids: Ints | None = None
) -> Table:
    """Single columns by name, then blocks of numbers with their names."""
    stores = [
        cells if isinstance(cells, Categorical) else np.asarray(cells, float)[:, None]
        for cells in columns.values()
    ]
    names = [*columns, *(name for heads, _ in blocks for name in heads)]
    table = Table.of_stores([*stores, *(block for _, block in blocks)], names)
    return table if ids is None else replace(table, row_ids=ids, next_row_id=int(ids.max(initial=-1)) + 1)


def _kept(result: Result, values: Floats, suffix: str = "", rotated: bool = True) -> tuple[list[str], Floats]:
    names = result.components.names if rotated else [f"PC{at + 1}" for at in range(result.k)]
    return [name + suffix for name in names[: result.k]], values[:, : result.k]


def _by_variable(result: Result, *blocks: tuple[Sequence[str], Floats], **columns: Floats) -> Table:
    table = _table(
        {"Variable": Categorical.of(result.variable_names), **columns}, blocks, result.variable_ids
    )
    return _with_annotations(table, result)


def _with_annotations(table: Table, result: Result) -> Table:
    """They come last, so that the results stay in view and in the same columns for every file."""
    known = annotations_of(result.table, result.table.columns_of(table.row_ids))
    return shape.add_columns(table, table.n_columns, [known.column(at) for at in range(known.n_columns)])


def _naming(result: Result, rows: Ints | slice = slice(None)) -> dict[str, Store]:
    """The label and group columns; with no label, the rows' numbers."""
    table, roles = result.table, result.recipe.roles
    labels, groups = (roles.columns(table, role).tolist() for role in (Role.LABEL, Role.GROUP))
    named: dict[str, Store] = {} if labels else {"Row": np.arange(1.0, table.n_rows + 1)[rows]}
    for column in labels + groups:
        name = table.names[column]
        heading = f"{name} (original)" if name in _OURS or name in named else name
        named[heading] = table.texts(column).take(rows)
    return named


def _by_row(result: Result, *blocks: tuple[Sequence[str], Floats], **columns: Store) -> Table:
    status = {} if result.fitted.all() else {"Status": result.status}
    return _table({**_naming(result), **status, **columns}, blocks, result.table.row_ids)


def _eigenvalues(result: Result) -> Table:
    shares, count = 100 * result.explained_ratio, len(result.eigenvalues)
    return _table(
        {
            "Component": Categorical.of(f"PC{at + 1}" for at in range(count)),
            "Eigenvalue": result.eigenvalues,
            "Variance (%)": shares,
            "Cumulative (%)": np.minimum(shares.cumsum(), 100),
            "Kept": Categorical.of("yes" if at < result.k else "" for at in range(count)),
        }
    )


def _components(result: Result) -> Table:
    components, k = result.components, result.k
    numbers = {"Variance": components.variances[:k], "Variance (%)": 100 * components.shares[:k]}
    return _table(
        {
            "Component": Categorical.of(components.names[:k]),
            **numbers,
            "In words": Categorical.of(sentences(result)[:k]),
        }
    )


def _rotated(result: Result) -> Table:
    """Sorted as SPSS does it: by the component that each variable loads on most, and then by that loading."""
    sizes = np.abs(result.rotated_loadings)
    order = np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
    blocks = [
        _kept(result, result.rotated_loadings[order]),
        (["Communality"], result.communalities[order, None]),
    ]
    names = Categorical.of(result.variable_names).take(order)
    return _with_annotations(_table({"Variable": names}, blocks, result.variable_ids[order]), result)


def _component_correlations(result: Result) -> Table:
    between = np.eye(result.k) if result.basis.rotation is None else correlations(result.basis.rotation)
    return _table(
        {"Component": Categorical.of(result.components.names[: result.k])}, [_kept(result, between)]
    )


def _diagnostics(result: Result) -> Table:
    columns: dict[str, Store] = {derived.title: derived.cells(result) for derived in DERIVED.values()}
    return _by_row(result, **columns)


def _numeric(result: Result) -> Table:
    found = supplementary.numeric(result)
    blocks = [_kept(result, found.correlations), _kept(result, found.cos2, " cos²")]
    table = _table({"Column": Categorical.of(found.names)}, blocks, result.table.column_ids[found.columns])
    return _with_annotations(table, result)


def _categories(result: Result) -> Table:
    found = supplementary.categories(result)

    def stacked(values: Callable[[supplementary.Categories], Floats]) -> Floats:
        return np.vstack([np.empty((0, result.n_computed)), *map(values, found)])

    columns: dict[str, Store] = {
        "Column": Categorical.of(groups.name for groups in found for _ in groups.levels),
        "Group": Categorical.of(level for groups in found for level in groups.levels),
        "Rows": np.array([count for groups in found for count in groups.counts], float),
    }
    blocks = [
        _kept(result, stacked(lambda groups: groups.scores)),
        _kept(result, stacked(lambda groups: groups.v_test), " v-test"),
        _kept(result, stacked(lambda groups: supplementary.category_cos2(result, groups)), " cos²", False),
        _kept(result, stacked(lambda groups: np.tile(groups.eta2, (len(groups.levels), 1))), " η²"),
    ]
    return _table(columns, blocks)


def _filled(result: Result) -> Table:
    filled, table = result.filled, result.table
    estimated = "column mean" if result.recipe.missing == "mean" else "iterative PCA"
    how = Categorical(
        (filled.non_detect + 2 * filled.above_limit).astype(np.int32),
        (estimated, "non-detect", "above the limit"),
    )
    names = Categorical.of(table.names)
    return _table(
        {
            **_naming(result, filled.rows),
            "Column": names.take(filled.columns),
            "Value": filled.values,
            "How": how,
        }
    )


def _left_out(result: Result) -> Table:
    rows = np.flatnonzero(~result.fitted)
    return _table(
        {**_naming(result, rows), "Status": result.status.take(rows)}, ids=result.table.row_ids[rows]
    )


def _like_the_data(result: Result, values: Callable[..., Floats]) -> Table:
    stage = result.fit.prepared.stage
    block = np.empty((result.table.n_rows, len(stage.columns)))
    mapped(lambda span: np.copyto(block[span], values(span, with_constants=True)), stage.matrix.spans())
    return _by_row(result, ([result.table.names[column] for column in stage.columns.tolist()], block))


def _has(result: Result, role: Role, numbers: bool) -> bool:
    return bool((result.table.is_number[result.recipe.roles.columns(result.table, role)] == numbers).any())


def _has_groups(result: Result) -> bool:
    groups = result.recipe.roles.columns(result.table, Role.GROUP)
    return len(groups) > 0 or _has(result, Role.SUPPLEMENTARY, False)


# Our headings that stand beside the user's own.
_OURS = {"Status", "Column", "Value", "How", *(derived.title for derived in DERIVED.values())}

TABLES: dict[str, ResultTable] = {
    "eigenvalues": ResultTable(
        "Eigenvalues",
        "The variance along each component, and its share of the total.",
        _eigenvalues,
        "columns",
        percentages=(2, 3),
        of="unrotated",
    ),
    "components": ResultTable(
        "Components",
        "What each kept component contrasts, and which groups it separates.",
        _components,
        percentages=(2,),
        of="rotated",
    ),
    "eigenvectors": ResultTable(
        "Eigenvectors",
        "The weights, of unit length, that turn a centred and scaled row into its scores.",
        lambda result: _by_variable(result, _kept(result, result.eigenvectors, rotated=False)),
        "signed",
        "columns",
        of="unrotated",
    ),
    "loadings": ResultTable(
        "Loadings",
        "Eigenvectors × √eigenvalue: how strongly each variable moves with each component.",
        lambda result: _by_variable(result, _kept(result, result.loadings, rotated=False)),
        "signed",
        "columns",
        of="unrotated",
    ),
    "rotated": ResultTable(
        "Rotated loadings",
        "The loadings after rotation, sorted by component, with the share of each variable that they hold.",
        _rotated,
        "signed",
        "columns",
        lambda result: result.recipe.rotate != "none",
        summaries=1,
    ),
    "component_correlations": ResultTable(
        "Component correlations",
        "How far promax let the rotated components correlate with each other.",
        _component_correlations,
        "signed",
        condition=lambda result: result.recipe.rotate == "promax",
    ),
    "correlations": ResultTable(
        "Correlations",
        "The correlation of each variable with each component's scores.",
        lambda result: _by_variable(result, _kept(result, result.components.correlations)),
        "signed",
        "columns",
        of="rotated",
    ),
    "contributions": ResultTable(
        "Contributions",
        "Each variable's part in each component, in per cent; each column adds up to 100.",
        lambda result: _by_variable(result, _kept(result, result.components.contributions)),
        "size",
        "columns",
        of="rotated",
    ),
    "cos2": ResultTable(
        "cos²",
        "The share of each variable's variance that each component shows, and that all the kept ones do.",
        lambda result: _by_variable(
            result, _kept(result, result.components.cos2), (["Communality"], result.communalities[:, None])
        ),
        "size",
        "columns",
        summaries=1,
        of="rotated",
    ),
    "scores": ResultTable(
        "Scores",
        "Each row's position along each kept component.",
        lambda result: _by_row(result, _kept(result, result.components.scores)),
        "signed",
        "rows",
        of="rotated",
    ),
    "diagnostics": ResultTable(
        "Diagnostics",
        "How far each row lies from the centre within the kept components (T²), and from them (Q).",
        _diagnostics,
        "columns",
        "rows",
    ),
    "row_contributions": ResultTable(
        "Row contributions",
        "Each fitted row's part in each component, in per cent; each column adds up to 100.",
        lambda result: _by_row(result, _kept(result, contributions.row_contributions(result))),
        "size",
        "rows",
        of="rotated",
    ),
    "row_cos2": ResultTable(
        "Row cos²",
        "The share of each row's squared distance from the centre that each component shows.",
        lambda result: _by_row(result, _kept(result, contributions.row_cos2(result), rotated=False)),
        "size",
        "rows",
        of="unrotated",
    ),
    "centres": ResultTable(
        "Centres and scales",
        "What was taken from each variable after any pre-treatment, and what it was then divided by.",
        lambda result: _by_variable(result, Centre=result.centre, Scale=result.scale),
        needs_scores=True,
        links="columns",
    ),
    "supplementary": ResultTable(
        "Supplementary columns",
        "The correlations with each component of the columns that took no part in the fit.",
        _numeric,
        "signed",
        "columns",
        lambda result: _has(result, Role.SUPPLEMENTARY, True),
        needs_scores=True,
        of="rotated",
    ),
    "categories": ResultTable(
        "Groups",
        "Each group's mean scores; a v-test beyond ±2 is more than chance; η² is the share between groups.",
        _categories,
        condition=_has_groups,
        needs_scores=True,
        of="rotated",
    ),
    "filled": ResultTable(
        "Filled cells",
        "The cells that held no number, and the value that stands in for each.",
        _filled,
        condition=lambda result: len(result.filled) > 0,
        needs_scores=True,
    ),
    "excluded": ResultTable(
        "Excluded rows",
        "The rows that took no part in the fit, and why.",
        _left_out,
        links="rows",
        condition=lambda result: result.count < result.table.n_rows,
    ),
    "reconstruction": ResultTable(
        "Reconstruction",
        "The data as the kept components give them back; in original units, except after Savitzky-Golay.",
        lambda result: _like_the_data(result, result.reconstruct),
        links="rows",
        large=True,
    ),
    "residuals": ResultTable(
        "Residuals",
        "The data less their reconstruction: what the kept components miss.",
        lambda result: _like_the_data(result, result.residuals),
        "signed",
        "rows",
        large=True,
    ),
}
