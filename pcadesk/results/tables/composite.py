"""The tables of a ranking by a composite score."""

from functools import partial

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, tr
from pcadesk.base.words import sentences
from pcadesk.data.table import Store
from pcadesk.results import ranking
from pcadesk.results.tables.building import by_variable, naming_columns, table_of
from pcadesk.results.tables.table import Captioned, ResultTable


def _scores(result: Result, progress: Progress) -> Captioned:
    """The first comes first. The rows outside the fit follow, with their scores and no rank."""
    found = result.composite(progress=progress)
    order = np.argsort(found.rank, kind="stable")
    status: dict[str, Store] = {} if result.fitted.all() else {keyword("Status"): result.status.take(order)}
    numbers: dict[str, Store] = {
        keyword("Rank"): found.rank[order],
        keyword("Composite score"): found.score[order],
    }
    blocks = [(ranking.component_labels(result, found), found.component_scores[order])]
    table = table_of(
        {**naming_columns(result, order, numbers), **numbers, **status}, blocks, result.table.row_ids[order]
    )
    about = sentences(
        tr("F adds up {scores}.", scores=ranking.SUMMED[found.version]), ranking.other_versions(result, found)
    )
    return Captioned(
        table,
        _lines(
            ranking.formula(found),
            sentences(ranking.version_sentence(found), about),
            ranking.cautions(result, found),
            ranking.estimated_rows(result),
        ),
    )


def _weights(result: Result, progress: Progress) -> Captioned:
    found = result.composite(progress=progress)
    totals = np.column_stack([found.coefficients, found.weights, found.absolute_weights])
    table = by_variable(
        result,
        (ranking.component_labels(result, found), found.component_coefficients),
        ([keyword("Coefficient in F"), keyword("Weight"), keyword("Absolute weight")], totals),
    )
    no_weights = tr("The coefficients do not sum to a positive number, so they make no weights.")
    about = sentences(
        ranking.version_sentence(found),
        tr("Z is a standardised variable."),
        ranking.cautions(result, found),
        no_weights if np.isnan(found.weights).all() else "",
    )
    return Captioned(table, _lines(about, ranking.formula(found), *ranking.indicator_formulas(result, found)))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


_table = partial(
    ResultTable,
    family=tr("Ranking"),
    condition=lambda result: not result.fit.coded,
    section=keyword("Ranking"),
    recipe_settings=("composite",),
    reports_progress=True,
    decimals=4,
    on_request=lambda result: result.recipe.composite is None,
)
SCORES = _table(
    keyword("Composite score and rank"),
    tr("The kept components' scores in one number, F, each weighted by its share of their variance."),
    _scores,
    links="rows",
    commands={"rank": tr("Less Is Better…"), "show_ranking": tr("Bar Chart")},
    plot="ranking",
    printed_rows=lambda result: 200,
)
WEIGHTS = _table(
    keyword("Indicator weights"),
    tr(
        "Each variable's coefficient in the components and in the composite score, "
        "and its share of their sum."
    ),
    _weights,
    "signed",
    "columns",
    commands={"rank": tr("Less Is Better…")},
    summaries=3,
)
