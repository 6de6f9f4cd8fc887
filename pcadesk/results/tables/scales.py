"""The tables of a questionnaire's scales: their reliability, their items and their scores."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.progress import Progress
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
        "Scale": Categorical.of(scale.name for scale in scales),
        "N of items": np.array([len(scale.items) for scale in scales], float),
        "Cronbach's α": np.array([scale.alpha for scale in scales]),
        "95% low": low,
        "95% high": high,
        "Std. α": np.array([scale.standardized_alpha for scale in scales]),
        "Mean r": np.array([scale.mean_correlation for scale in scales]),
        "Items": Categorical.of(", ".join(_keyed_names(scale)) for scale in scales),
    }
    return Captioned(table_of(columns), questionnaires.remarks(result, scales))


def _keyed_names(scale: Reliability) -> list[str]:
    return [f"{name} (R)" if is_so else name for name, is_so in zip(scale.items, scale.reversed, strict=True)]


def _items(result: Result, progress: Progress) -> Captioned:
    scales = result.reliability(progress)

    def joined(values: Callable[[Reliability], Floats]) -> Floats:
        return np.concatenate([values(scale) for scale in scales])

    columns: dict[str, Store] = {
        "Item": Categorical.of(name for scale in scales for name in scale.items),
        "Scale": Categorical.of(scale.name for scale in scales for _ in scale.items),
        "Key": Categorical.of("reversed" if is_so else "" for scale in scales for is_so in scale.reversed),
        "N": joined(lambda scale: scale.answered),
        "Mean": joined(lambda scale: scale.means),
        "SD": joined(lambda scale: scale.deviations),
        "Loading": joined(lambda scale: scale.loadings),
        "Corrected item-total r": joined(lambda scale: scale.item_rest_correlation),
        "α if item deleted": joined(lambda scale: scale.alpha_if_deleted),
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
                f"The answers to “{scale.name}” run from {scale.ends[0]:g} to {scale.ends[1]:g}, "
                "which is beyond the lowest or the highest that was given."
            )
        values[:, at] = scale_scores(result.fit, scale, ends) * (len(scale.items) if score == "sum" else 1)
        if scale.reversed.any():
            turned.setdefault(sum(ends), []).append(scale.name)
    ways = [
        f"In {quoted(names)}, a reversed item counts as {top:g} − the answer."
        for top, names in turned.items()
    ]
    table = by_row(result, ([scale.name for scale in scales], values))
    return Captioned(table, sentences(*ways, questionnaires.keying(scales)))


_table = partial(
    ResultTable,
    family="Questionnaire",
    section="Scales",
    condition=questionnaires.may_have_scales,
    reports_progress=True,
    on_request=lambda result: not questionnaires.has_scales(result),
    commands={"name_components": "Name the Scales…", "reverse": "Reverse Items…"},
    decimals=3,
)
RELIABILITY = _table(
    "Reliability (Cronbach's α)",
    "How well the items that load most on each component agree. (R) marks one that is scored in reverse.",
    _reliability,
)
ITEMS = _table(
    "Item statistics",
    "Each item's answers as they were given, and how well it fits its scale. Estimated cells do not count.",
    _items,
    links="columns",
    printed_rows=200,
)
SCORES = _table(
    "Scale scores",
    "Each row's score on each scale, from the items that it answered, if that is at least half of them.",
    _scores,
    links="rows",
    section="",
    options=(
        Option("score", "Score", "choice", "mean", choices={"mean": "Mean", "sum": "Sum"}),
        Option("lowest", "Answers from", "number", None, "The lowest answer that could be given."),
        Option("highest", "to", "number", None, "The highest answer that could be given."),
    ),
    commands={},
)
