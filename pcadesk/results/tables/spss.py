"""The tables of SPSS's FACTOR, under its names and in its order."""

from collections.abc import Callable
from functools import partial
from itertools import compress

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, tr
from pcadesk.base.words import quoted, sentences
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Store, Table
from pcadesk.fitting.rotation import OBLIQUE
from pcadesk.fitting.signs import by_rule
from pcadesk.results.covariance import correlation
from pcadesk.results.rounding import p_heading
from pcadesk.results.tables.building import (
    by_variable,
    kept_columns,
    row_headings,
    table_of,
    variable_column,
)
from pcadesk.results.tables.table import Captioned, ResultTable
from pcadesk.statistics.observed import gap_share

_LEAST_KMO = 0.5  # that Kaiser accepts
_MOST_CORRELATED = 2000  # variables
_MOST_UNASKED_VARIABLES, _MOST_UNASKED_CELLS = 100, 1_000_000  # in a workbook or a report


def _is_large(result: Result) -> bool:
    width = len(result.variable_ids)
    return width > _MOST_UNASKED_VARIABLES or width * result.table.n_rows > _MOST_UNASKED_CELLS


def _correlation_matrix(result: Result, progress: Progress) -> Captioned:
    if (width := len(result.variable_ids)) > _MOST_CORRELATED:
        raise PcadeskError(
            tr("The correlation matrix is shown for at most {most:,} variables.", most=_MOST_CORRELATED)
        )
    values = correlation(result, tuple(range(width)), progress)
    has_gaps = result.has_scores and gap_share(result.fit) > 0
    caption = tr("It includes the cells that were estimated, as the components do.") if has_gaps else ""
    return Captioned(by_variable(result, (variable_column(result).tolist(), values)), caption)


def _kmo(result: Result, progress: Progress) -> Captioned:
    found = result.adequacy(progress)
    if found.reason:
        raise PcadeskError(found.reason)
    blanks = np.full(len(found.kmo_per_variable), np.nan)
    columns: dict[str, Store] = {
        keyword("Variable"): row_headings([keyword("All variables"), *variable_column(result).tolist()]),
        "KMO": np.r_[found.kmo, found.kmo_per_variable],
        keyword("Bartlett's χ²"): np.r_[found.bartlett_chi2, blanks],
        keyword("df"): np.r_[found.bartlett_df or np.nan, blanks],
        p_heading(keyword("Sig. (p)")): np.r_[found.bartlett_p, blanks],
    }
    weak = list(compress(variable_column(result).tolist(), found.kmo_per_variable < _LEAST_KMO))
    weakest = tr("It is below {least} for {names}.", least=_LEAST_KMO, names=quoted(weak))
    kmo, bartlett = found.sentences
    return Captioned(table_of(columns), sentences(kmo, weakest * bool(weak), bartlett))


def _communalities(result: Result) -> Table:
    initial = np.where(result.leading.spreads > 0, 1.0, np.nan)
    return by_variable(
        result, ([keyword("Initial"), keyword("Extraction")], np.c_[initial, initial * result.communalities])
    )


def _total_variance(result: Result) -> Captioned:
    values, k, total = result.eigenvalues, result.k, result.basis.total

    def stage(name: str, variances: Floats, adds_up: bool = True) -> dict[str, Store]:
        padded = np.r_[variances, np.full(len(values) - len(variances), np.nan)]
        shares: dict[str, Store] = {
            keyword("{stage} %", stage=name): 100 * padded / total,
            keyword("{stage} cumulative %", stage=name): 100 * padded.cumsum() / total,
        }
        return {keyword("{stage} total", stage=name): padded, **(shares if adds_up else {})}

    columns: dict[str, Store] = {
        keyword("Component"): Categorical.of(result.unrotated_names(len(values))),
        **stage(keyword("Initial"), values),
    }
    columns |= stage(keyword("Extraction"), values[:k])
    if result.recipe.rotate == "none":
        return Captioned(table_of(columns))
    is_oblique = result.recipe.rotate in OBLIQUE
    structure = result.components.correlations[:, :k] * result.leading.spreads[:, None]
    columns |= stage(keyword("Rotation"), (structure**2).sum(axis=0), not is_oblique)
    columns[keyword("Rotated component")] = Categorical.of(
        [*result.components.names[:k], *[""] * (len(values) - k)]
    )
    overlap = tr(
        "The rotation's totals are those of the structure matrix. They overlap, and so do not add up."
    )
    return Captioned(table_of(columns), overlap if is_oblique else "")


def _of_variables(values: Callable[[Result], Floats], rotated: bool, result: Result) -> Captioned:
    table = by_variable(result, kept_columns(result, values(result), rotated=rotated))
    return Captioned(
        table, _about_signs(result, result.rotated_loadings if rotated else result.loadings, rotated)
    )


def _about_signs(result: Result, loadings: Floats, rotated: bool) -> str:
    names, _ = kept_columns(result, loadings, rotated=rotated)
    against = [name for name, sign in zip(names, by_rule(loadings, "spss"), strict=True) if sign < 0]
    if not against:
        return ""
    return tr(
        "SPSS makes each column of loadings sum to a positive number, so it would flip {names}.",
        names=quoted(against),
    )


def _transformation(result: Result) -> Table:
    turn = np.eye(result.k) if result.basis.rotation is None else result.basis.rotation
    return table_of(
        {keyword("Component"): Categorical.of(result.unrotated_names(result.k))}, [kept_columns(result, turn)]
    )


def _is_varimax(result: Result) -> bool:
    return result.recipe.rotate == "varimax"


def _is_oblique(result: Result) -> bool:
    return result.recipe.rotate in OBLIQUE


_table = partial(
    ResultTable,
    family=tr("As in SPSS"),
    section=keyword("Tables as in SPSS"),
    commands={"match_spss": tr("Match SPSS…")},
    decimals=3,
    on_request=_is_large,
    printed=lambda result: result.recipe.convention == "spss",  # most repeat what a report has already
)
_matrix = partial(_table, shade="signed", links="columns")
_rotated = partial(_of_variables, lambda result: result.rotated_loadings, True)

CORRELATION_MATRIX = _matrix(
    keyword("Correlation matrix"),
    tr("Pearson's correlations between the variables, over the rows in the fit."),
    _correlation_matrix,
    condition=lambda result: 1 < len(result.variable_ids) <= _MOST_CORRELATED,
    reports_progress=True,
)
KMO = _table(
    keyword("KMO and Bartlett's test"),
    tr("Whether the variables, together and one by one, correlate enough for components to sum them up."),
    _kmo,
    condition=lambda result: (
        not result.fit.coded
        and 1 < len(result.variable_ids) < min(result.samples or np.inf, _MOST_CORRELATED)
    ),
    needs=tr("KMO and Bartlett's test need from 2 to 1,999 numeric variables, and more rows than variables."),
    reports_progress=True,
    section=keyword("Components"),
    has_total=True,
    printed=lambda result: True,
)
COMMUNALITIES = _table(
    keyword("Communalities"),
    tr("The share of each variable's variance that all the components hold, and that the kept ones do."),
    _communalities,
    links="columns",
)
TOTAL_VARIANCE = _table(
    keyword("Total variance explained"),
    tr("The initial eigenvalues, and the sums of squared loadings as extracted and after any rotation."),
    _total_variance,
    percentages=(2, 3, 5, 6, 8, 9),
)
COMPONENT_MATRIX = _matrix(
    keyword("Component matrix"),
    tr("The loadings before any rotation: eigenvectors × √eigenvalue."),
    partial(_of_variables, lambda result: result.loadings, False),
    holds="loadings",
)
ROTATED_COMPONENT_MATRIX = _matrix(
    keyword("Rotated component matrix"),
    tr("The loadings after varimax, in the order of the variables."),
    _rotated,
    condition=_is_varimax,
    needs=tr("The rotated component matrix needs a varimax rotation."),
    holds="loadings",
)
TRANSFORMATION = _matrix(
    keyword("Component transformation matrix"),
    tr("The component matrix times this one is the rotated component matrix."),
    _transformation,
    links="none",
    condition=_is_varimax,
    needs=tr("The component transformation matrix needs a varimax rotation."),
)
PATTERN = _matrix(
    keyword("Pattern matrix"),
    tr("Each component's own effect on each variable, with the other components held fixed."),
    _rotated,
    condition=_is_oblique,
    needs=tr("The pattern matrix needs an oblique rotation: oblimin or promax."),
    holds="loadings",
)
STRUCTURE = _matrix(
    keyword("Structure matrix"),
    tr("The correlation of each variable with each rotated component."),
    partial(_of_variables, lambda result: result.components.correlations, True),
    condition=_is_oblique,
    needs=tr("The structure matrix needs an oblique rotation: oblimin or promax."),
    printed=lambda result: True,
    section=keyword("Variables"),
    holds="correlations",
)
SCORE_COEFFICIENTS = _matrix(
    keyword("Score coefficient matrix"),
    tr("The component score coefficients, which turn the standardised variables into scores of variance 1."),
    partial(_of_variables, lambda result: result.score_coefficients, True),
)
