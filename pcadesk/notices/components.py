"""The words of the notices about names, rankings and matching SPSS."""

from collections.abc import Sequence

from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import quoted, sentences
from pcadesk.notices.wording import Wording


def _lost_names(names: Sequence[str]) -> str:
    return tr_count(
        "The name {names} is not shown, since no kept component is like the one that had it.",
        "The names {names} are not shown, since no kept components are like those that had them.",
        len(names),
        names=quoted(names),
    )


def _negative_weights(names: Sequence[str], count: int) -> str:
    return tr_count(
        "{names} has a negative weight in the composite score. Check whether more of it is better, or less.",
        "{names} have negative weights in the composite score. Check whether more is better, or less.",
        count,
        names=quoted(names, count),
    )


def _unlike_spss(keeps_others: bool, drops_rows: bool) -> str:
    return sentences(
        tr("These numbers differ from those of SPSS’s defaults."),
        tr("It keeps the eigenvalues above 1.") if keeps_others else "",
        tr("It drops incomplete rows.") if drops_rows else "",
    )


WORDINGS: dict[str, Wording] = {
    "lost_names": Wording(_lost_names, tr("Names…"), "name_components"),
    "negative_weights": Wording(_negative_weights, tr("Less is better…"), "rank"),
    "unlike_spss": Wording(_unlike_spss, tr("Match SPSS…"), "match_spss"),
}
