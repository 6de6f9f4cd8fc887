"""The words of the notices about surveys, and about columns that describe the design of a study."""

from collections.abc import Sequence

from pcadesk.base.words import agreeing, counted, quoted, shortened
from pcadesk.notices.wording import Wording


def _scored(scale: str, scales: int, count: int, column_ids: Sequence[int]) -> str:
    others = f" There {agreeing(scales - 1)} {counted(scales - 1, 'more scale')}." if scales > 1 else ""
    return f"The answers in {counted(count, 'column')} count as scores: {scale}.{others}"


def _unordered(names: Sequence[str], answers: Sequence[str], column_ids: Sequence[int]) -> str:
    return (
        f"{quoted([shortened(names[0], 30)], len(names))} {agreeing(len(names))} not in the fit, because the "
        f"order of answers such as {quoted([shortened(answer, 24) for answer in answers])} is not known."
    )


def _kept_out(one: str, many: str) -> Wording:
    def sentence(names: Sequence[str], column_ids: Sequence[int]) -> str:
        return f"{quoted([shortened(name, 40) for name in names])} {one if len(names) == 1 else many}."

    return Wording(sentence, "Use in the fit", "make_variable")


WORDINGS: dict[str, Wording] = {
    "scored_answers": Wording(_scored, "Edit the scores…", "score_answers"),
    "unordered_answers": Wording(_unordered, "Give the order…", "score_answers"),
    "background": _kept_out(
        "describes the respondents, so it is not in the fit of the items",
        "describe the respondents, so they are not in the fit of the items",
    ),
    "beside_items": _kept_out(
        "is not on the scale of the items, so it is supplementary: shown in the plots, but not fitted",
        "are not on the scale of the items, so they are supplementary: shown in the plots, but not fitted",
    ),
    "beside_features": _kept_out(
        "is unlike the many features beside it, so it is supplementary: shown in the plots, but not fitted",
        "are unlike the many features beside them, so they are supplementary: shown, but not fitted",
    ),
    "recoded_copy": _kept_out(
        "is another column reversed or rescaled, so it is not in the fit",
        "are other columns reversed or rescaled, so they are not in the fit",
    ),
    "companion": _kept_out(
        "gives the uncertainty or the source of the column before it, so it is not in the fit",
        "give the uncertainties or the sources of the columns before them, so they are not in the fit",
    ),
    "group_flag": _kept_out(
        "only repeats a group as 0 and 1, so it is not in the fit",
        "only repeat groups as 0 and 1, so they are not in the fit",
    ),
}
