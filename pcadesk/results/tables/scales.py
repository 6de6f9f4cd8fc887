"""The tables of a questionnaire's scales: their reliability, their items and their scores."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.progress import Progress
from pcadesk.base.translation import keyword, keyword_as, tr
from pcadesk.base.words import quoted, sentences
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Store
from pcadesk.results import questionnaires
from pcadesk.results.tables.building import (
    by_row,
    table_of,
    with_annotations,
)
from pcadesk.results.tables.table import Captioned, ResultTable
from pcadesk.statistics.reliability import Reliability, scale_scores


def _reliability(result: Result, progress: Progress) -> Captioned:
    scales = result.reliability(progress)
    low, high = np.array([scale.interval() for scale in scales]).T
    columns: dict[str, Store] = {
        keyword_as("of a questionnaire", "Scale"): Categorical.of(scale.name for scale in scales),
        keyword("N of items"): np.array([len(scale.items) for scale in scales], float),
        keyword("Cronbach's α"): np.array([scale.alpha for scale in scales]),
        keyword("95% low"): low,
        keyword("95% high"): high,
        keyword("Std. α"): np.array([scale.standardized_alpha for scale in scales]),
        keyword("Mean r"): np.array([scale.mean_correlation for scale in scales]),
        keyword_as("of a questionnaire", "Items"): Categorical.of(
            ", ".join(_keyed_names(scale)) for scale in scales
        ),
    }
    return Captioned(table_of(columns), questionnaires.remarks(result, scales))


def _keyed_names(scale: Reliability) -> list[str]:
    return [f"{name} (R)" if is_so else name for name, is_so in zip(scale.items, scale.reversed, strict=True)]


def _items(result: Result, progress: Progress) -> Captioned:
    scales = result.reliability(progress)

    def joined(values: Callable[[Reliability], Floats]) -> Floats:
        return np.concatenate([values(scale) for scale in scales])

    columns: dict[str, Store] = {
        keyword_as("of a questionnaire", "Item"): Categorical.of(
            name for scale in scales for name in scale.items
        ),
        keyword_as("of a questionnaire", "Scale"): Categorical.of(
            scale.name for scale in scales for _ in scale.items
        ),
        keyword_as("of a questionnaire", "Key"): Categorical.of(
            keyword_as("of a questionnaire", "reversed") if is_so else ""
            for scale in scales
            for is_so in scale.reversed
        ),
        "N": joined(lambda scale: scale.answered),
        keyword("Mean"): joined(lambda scale: scale.means),
        keyword("SD"): joined(lambda scale: scale.deviations),
        keyword_as("of a variable", "Loading"): joined(lambda scale: scale.loadings),
        keyword("Corrected item-total r"): joined(lambda scale: scale.item_rest_correlation),
        keyword("α if item deleted"): joined(lambda scale: scale.alpha_if_deleted),
    }
    ids = result.variable_ids[np.concatenate([scale.places for scale in scales])]
    caption = sentences(questionnaires.keying(scales), questionnaires.weak_items(result, scales))
    return Captioned(with_annotations(table_of(columns, ids=ids), result), caption)


def _scores(
    result: Result, progress: Progress, score: str, lowest: float | None, highest: float | None
) -> Captioned:
    scales = [scale for scale in result.reliability(progress) if scale.items]
    values = np.empty((result.table.n_rows, len(scales)))
    turned: dict[float, list[str]] = {}
    for at, scale in enumerate(scales):
        ends = scale.ends[0] if lowest is None else lowest, scale.ends[1] if highest is None else highest
        if ends[0] > scale.ends[0] or ends[1] < scale.ends[1]:
            raise PcadeskError(
                tr(
                    "The answers to “{name}” run from {low:g} to {high:g}, "
                    "which is beyond the lowest or the highest that was given.",
                    name=scale.name,
                    low=scale.ends[0],
                    high=scale.ends[1],
                )
            )
        values[:, at] = scale_scores(result.fit, scale, ends) * (len(scale.items) if score == "sum" else 1)
        if scale.reversed.any():
            turned.setdefault(sum(ends), []).append(scale.name)
    ways = [
        tr("In {names}, a reversed item counts as {top:g} − the answer.", names=quoted(names), top=top)
        for top, names in turned.items()
    ]
    table = by_row(result, ([scale.name for scale in scales], values))
    return Captioned(table, sentences(*ways, questionnaires.keying(scales)))


_table = partial(
    ResultTable,
    family=tr("Questionnaire"),
    section=keyword("Scales"),
    condition=questionnaires.may_have_scales,
    reports_progress=True,
    on_request=lambda result: not questionnaires.has_scales(result),
    commands={"name_components": tr("Name the Scales…"), "reverse": tr("Reverse Items…")},
    decimals=3,
)
RELIABILITY = _table(
    keyword("Reliability (Cronbach's α)"),
    tr("How well the items that load most on each component agree. (R) marks one that is scored in reverse."),
    _reliability,
)
ITEMS = _table(
    keyword("Item statistics"),
    tr(
        "Each item's answers as they were given, and how well it fits its scale. "
        "Estimated cells do not count."
    ),
    _items,
    links="columns",
    printed_rows=lambda result: 200,
)
SCORES = _table(
    keyword("Scale scores"),
    tr("Each row's score on each scale, from the items that it answered, if that is at least half of them."),
    _scores,
    links="rows",
    section="",
    options=(
        Option("score", tr("Score"), "choice", "mean", choices={"mean": tr("Mean"), "sum": tr("Sum")}),
        Option("lowest", tr("Lowest answer"), "number", None, tr("The lowest answer that could be given.")),
        Option(
            "highest", tr("Highest answer"), "number", None, tr("The highest answer that could be given.")
        ),
    ),
    commands={},
)
