"""The words of the notices about surveys, and about columns that describe the design of a study."""

from collections.abc import Sequence

from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import quoted, sentences, shortened
from pcadesk.notices.roles import kept_out
from pcadesk.notices.wording import Wording


def _scored(scale: str, scales: int, count: int, column_ids: Sequence[int]) -> str:
    others = (
        tr_count("There is {count:,} more scale.", "There are {count:,} more scales.", scales - 1)
        if scales > 1
        else ""
    )
    return sentences(
        tr_count(
            "The answers in {count:,} column count as scores: {scale}.",
            "The answers in {count:,} columns count as scores: {scale}.",
            count,
            scale=scale,
        ),
        others,
    )


def _unordered(names: Sequence[str], answers: Sequence[str], column_ids: Sequence[int]) -> str:
    return tr_count(
        "{names} is not in the fit, because the order of answers such as {answers} is not known.",
        "{names} are not in the fit, because the order of answers such as {answers} is not known.",
        len(names),
        names=quoted([shortened(names[0], 30)], len(names)),
        answers=quoted([shortened(answer, 24) for answer in answers]),
    )


WORDINGS: dict[str, Wording] = {
    "scored_answers": Wording(_scored, tr("Edit the scores…"), "score_answers"),
    "unordered_answers": Wording(_unordered, tr("Give the order…"), "score_answers"),
    "background": kept_out(
        lambda count, names: tr_count(
            "{names} describes the respondents, so it is not in the fit of the items.",
            "{names} describe the respondents, so they are not in the fit of the items.",
            count,
            names=names,
        )
    ),
    "beside_items": kept_out(
        lambda count, names: tr_count(
            "{names} is not on the scale of the items, so it is supplementary: shown in the plots, but not "
            "fitted.",
            "{names} are not on the scale of the items, so they are supplementary: shown in the plots, but "
            "not fitted.",
            count,
            names=names,
        )
    ),
    "beside_features": kept_out(
        lambda count, names: tr_count(
            "{names} is unlike the many features beside it, so it is supplementary: shown in the plots, but "
            "not fitted.",
            "{names} are unlike the many features beside them, so they are supplementary: shown, but not "
            "fitted.",
            count,
            names=names,
        )
    ),
    "recoded_copy": kept_out(
        lambda count, names: tr_count(
            "{names} is another column reversed, rescaled or transformed, so it is not in the fit.",
            "{names} are other columns reversed, rescaled or transformed, so they are not in the fit.",
            count,
            names=names,
        )
    ),
    "companion": kept_out(
        lambda count, names: tr_count(
            "{names} gives the uncertainty or the source of another column, so it is not in the fit.",
            "{names} give the uncertainties or the sources of other columns, so they are not in the fit.",
            count,
            names=names,
        )
    ),
    "group_flag": kept_out(
        lambda count, names: tr_count(
            "{names} only repeats a group as 0 and 1, so it is not in the fit.",
            "{names} only repeat groups as 0 and 1, so they are not in the fit.",
            count,
            names=names,
        )
    ),
}
