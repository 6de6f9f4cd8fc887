"""The words of the notices about categories and row weights."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.translation import shown, tr, tr_count
from pcadesk.base.words import listed, quoted, sentences, shortened
from pcadesk.notices.wording import Wording


def _levels(levels: Sequence[Sequence[str]], count: int) -> str:
    return listed(
        [tr("“{level}” in “{name}”", level=shortened(level, 40), name=name) for name, level in levels], count
    )


def _filled(cells: int, rank: int, names: Sequence[str], count: int, **_: Any) -> str:
    if rank:
        return tr_count(
            "{count:,} category in {names} is blank or NA, and was estimated from the rest of the row.",
            "{count:,} categories in {names} are blank or NA, and were estimated from the rest of the row.",
            cells,
            names=quoted(names, count, most=3),
        )
    return tr_count(
        "{count:,} category in {names} is blank or NA, and was given each level in proportion to its share.",
        "{count:,} categories in {names} are blank or NA, and were given each level in proportion to its "
        "share.",
        cells,
        names=quoted(names, count, most=3),
    )


def _unseen(levels: Sequence[Sequence[str]], count: int, rows: int, **_: Any) -> str:
    if count == 1:
        outcome = tr_count(
            "It is treated as missing in {count:,} row, which fails.",
            "It is treated as missing in {count:,} rows, which fail.",
            rows,
        )
    else:
        outcome = tr_count(
            "They are treated as missing in {count:,} row, which fails.",
            "They are treated as missing in {count:,} rows, which fail.",
            rows,
        )
    return sentences(
        tr_count(
            "No fitted row has the level {levels}.",
            "No fitted row has the levels {levels}.",
            count,
            levels=_levels(levels, count),
        ),
        outcome,
    )


def _rare(levels: Sequence[Sequence[str]], count: int, component: int, share: float, **_: Any) -> str:
    return tr_count(
        "{share:.0%} of PC{component} comes from {count:,} rare level: {levels}. To see the other rows "
        "better, merge rare levels or exclude their rows.",
        "{share:.0%} of PC{component} comes from {count:,} rare levels: {levels}. To see the other rows "
        "better, merge rare levels or exclude their rows.",
        count,
        share=share,
        component=component,
        levels=_levels(levels, count),
    )


WORDINGS = {
    "all_categories": Wording(
        lambda count, **_: tr(
            "The table is nearly all categories, so its {count:,} columns of categories are the variables.",
            count=count,
        )
    ),
    "beside_categories": Wording(
        lambda names, **_: tr_count(
            "{names} holds numbers among columns of categories, and is shown as supplementary.",
            "{names} hold numbers among columns of categories, and are shown as supplementary.",
            len(names),
            names=quoted(names),
        ),
        tr("Use as Variables"),
        "make_variable",
    ),
    "answers_as_categories": Wording(
        lambda answers, **_: tr(
            "Answers such as {answers} are categories here, because their order is not known.",
            answers=quoted([shortened(answer, 24) for answer in answers]),
        ),
        tr("Give the order…"),
        "score_answers",
    ),
    "filled_categories": Wording(_filled, tr("Change…"), "missing"),
    "unseen_levels": Wording(_unseen),
    "rare_levels": Wording(_rare, tr("Select the Rows"), "show_rows"),
    "categories_standardised": Wording(
        lambda **_: tr(
            "Beside categories, the numbers must be standardised, so that each variable has the same say. "
            "Change the scaling to that, or take the categories out of the fit."
        ),
        tr("Standardise"),
        "set_recipe",
    ),
    "needs_pca": Wording(
        lambda method, **_: tr(
            "{method} takes neither categories nor row weights. Use PCA, or leave them out.",
            method=shown(method),
        ),
        tr("Use PCA"),
        "set_recipe",
    ),
    "weightless_rows": Wording(
        lambda names, count, **_: tr_count(
            "{names} has a weight of zero or none, and is scored without shaping the fit.",
            "{names} have a weight of zero or none, and are scored without shaping the fit.",
            count,
            names=quoted(names, count, most=3),
        ),
        tr("Select the Rows"),
        "show_rows",
    ),
}
