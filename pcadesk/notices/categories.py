"""The words of the notices about categories and row weights."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.words import agreeing, counted, listed, quoted, shortened
from pcadesk.notices.wording import Wording


def _levels(levels: Sequence[Sequence[str]], count: int) -> str:
    return listed([f"“{shortened(level, 40)}” in “{name}”" for name, level in levels], count)


def _filled(cells: int, rank: int, names: Sequence[str], count: int, **_: Any) -> str:
    what = f"{counted(cells, 'category', 'categories')} in {quoted(names, count, most=3)}"
    how = "estimated from the rest of the row" if rank else "given each level in proportion to its share"
    return f"{what} {agreeing(cells, 'is', 'are')} blank or NA, and {agreeing(cells, 'was', 'were')} {how}."


def _unseen(levels: Sequence[Sequence[str]], count: int, rows: int, **_: Any) -> str:
    return (
        f"No fitted row has the {agreeing(count, 'level', 'levels')} {_levels(levels, count)}. "
        f"{agreeing(count, 'It is', 'They are')} treated as missing in {counted(rows, 'row')}, "
        f"which {agreeing(rows, 'fails', 'fail')}."
    )


def _rare(levels: Sequence[Sequence[str]], count: int, component: int, share: float, **_: Any) -> str:
    return (
        f"{share:.0%} of PC{component} comes from {counted(count, 'rare level')}: {_levels(levels, count)}. "
        "To see the other rows better, merge rare levels or exclude their rows."
    )


WORDINGS = {
    "all_categories": Wording(
        lambda count, **_: (
            f"The table is nearly all categories, so its {count:,} columns of categories are the variables."
        )
    ),
    "beside_categories": Wording(
        lambda names, **_: (
            f"{quoted(names)} {agreeing(len(names), 'holds', 'hold')} numbers among columns of categories, "
            f"and {agreeing(len(names))} shown as supplementary."
        ),
        "Use as Variables",
        "make_variable",
    ),
    "answers_as_categories": Wording(
        lambda answers, **_: (
            f"Answers such as {quoted([shortened(answer, 24) for answer in answers])} are categories here, "
            "because their order is not known."
        ),
        "Give the order…",
        "score_answers",
    ),
    "filled_categories": Wording(_filled, "Change…", "missing"),
    "unseen_levels": Wording(_unseen),
    "rare_levels": Wording(_rare, "Select the Rows", "show_rows"),
    "categories_standardised": Wording(
        lambda **_: (
            "Beside categories, the numbers must be standardised, so that each variable has the same say. "
            "Change the scaling to that, or take the categories out of the fit."
        ),
        "Standardise",
        "set_recipe",
    ),
    "needs_pca": Wording(
        lambda method, **_: f"{method} takes neither categories nor row weights. Use PCA, or leave them out.",
        "Use PCA",
        "set_recipe",
    ),
    "weightless_rows": Wording(
        lambda names, count, **_: (
            f"{quoted(names, count, most=3)} {agreeing(count, 'has', 'have')} a weight of zero or none, "
            f"and {agreeing(count)} scored without shaping the fit."
        ),
        "Select the Rows",
        "show_rows",
    ),
}
