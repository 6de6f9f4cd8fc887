"""The words of the notices about names, rankings and matching SPSS."""

from collections.abc import Sequence

from pcadesk.base.words import agreeing, quoted, sentences
from pcadesk.notices.wording import Wording


def _lost_names(names: Sequence[str]) -> str:
    return agreeing(
        len(names),
        f"The name {quoted(names)} is not shown, since no kept component is like the one that had it.",
        f"The names {quoted(names)} are not shown, since no kept components are like those that had them.",
    )


def _negative_weights(names: Sequence[str], count: int) -> str:
    which = quoted(names, count)
    return agreeing(
        count,
        f"{which} has a negative weight in the composite score. Check whether more of it is better, or less.",
        f"{which} have negative weights in the composite score. Check whether more is better, or less.",
    )


def _unlike_spss(keeps_others: bool, drops_rows: bool) -> str:
    return sentences(
        "These numbers differ from those of SPSS’s defaults.",
        "It keeps the eigenvalues above 1." if keeps_others else "",
        "It drops incomplete rows." if drops_rows else "",
    )


WORDINGS: dict[str, Wording] = {
    "lost_names": Wording(_lost_names, "Names…", "name_components"),
    "negative_weights": Wording(_negative_weights, "Less is better…", "rank"),
    "unlike_spss": Wording(_unlike_spss, "Match SPSS…", "match_spss"),
}
