"""The words for what a pre-treatment did. The methods paragraph uses them too."""

from collections.abc import Sequence
from typing import Any

from pcadesk.base.translation import shown, tr, tr_count
from pcadesk.base.words import listed, quoted, sentences
from pcadesk.notices.wording import Wording


def _zeros(cells: int, share: float, count: int, of: int, **_: Any) -> str:
    replaced = tr(
        "Zeros ({cells:,}) were taken as not detected, and replaced by {percent:g}% of the variable’s "
        "smallest detected value.",
        cells=cells,
        percent=100 * share,
    )
    removed = tr("This removed {count:,} of {of:,} variables, which were never detected.", count=count, of=of)
    return sentences(replaced * bool(cells), removed * bool(count))


def _detected(percent: float, within: str | None, count: int, of: int, **_: Any) -> str:
    if within:
        return tr(
            "Requiring detection in {percent:g}% of the samples of some group of “{within}” removed "
            "{count:,} of {of:,} variables.",
            percent=percent,
            within=within,
            count=count,
            of=of,
        )
    return tr(
        "Requiring detection in {percent:g}% of the samples removed {count:,} of {of:,} variables.",
        percent=percent,
        count=count,
        of=of,
    )


def _qc_rsd(percent: float, summary: Sequence[float], count: int, of: int, **_: Any) -> str:
    return tr(
        "Requiring a relative standard deviation (RSD) of at most {percent:g}% in {qcs:,.0f} QC samples "
        "removed {count:,} of {of:,} variables. The median of the rest is {median:.1f}%.",
        percent=percent,
        qcs=summary[0],
        count=count,
        of=of,
        median=summary[1],
    )


def _blank_ratio(ratio: float, summary: Sequence[float], count: int, of: int, **_: Any) -> str:
    return tr_count(
        "Requiring {ratio:g} times the mean of {count:,} blank removed {removed:,} of {of:,} variables.",
        "Requiring {ratio:g} times the mean of {count:,} blanks removed {removed:,} of {of:,} variables.",
        int(summary[0]),
        ratio=ratio,
        removed=count,
        of=of,
    )


def _drift(
    order: str | None, batch: str | None, qcs: int, before: float, after: float, count: int, of: int, **_: Any
) -> str:
    if not order:
        what = tr(
            "With no injection order, each “{batch}” was only levelled, from {qcs:,} QC samples.",
            batch=batch,
            qcs=qcs,
        )
    elif batch:
        what = tr(
            "Drift along “{order}” was corrected within each “{batch}”, from {qcs:,} QC samples.",
            order=order,
            batch=batch,
            qcs=qcs,
        )
    else:
        what = tr("Drift along “{order}” was corrected, from {qcs:,} QC samples.", order=order, qcs=qcs)
    gain = tr(
        "With each QC corrected by the others, their median RSD went from {before:.1f}% to {after:.1f}%.",
        before=before,
        after=after,
    )
    removed = tr("This removed {count:,} of {of:,} variables, which too few QCs had.", count=count, of=of)
    return sentences(what, gain, removed * bool(count))


def _reference(column: str, count: int, **_: Any) -> str:
    if count:
        return tr(
            "Each sample was divided by its “{column}”, which was removed from the variables.", column=column
        )
    return tr("Each sample was divided by its “{column}”.", column=column)


def _adjust(
    terms: Sequence[tuple[str, int]], keep: str | None, count: int, names: Sequence[str], **_: Any
) -> str:
    effects = listed(
        [
            tr_count("“{name}” ({count:,} level)", "“{name}” ({count:,} levels)", n, name=name)
            if n
            else tr("“{name}” (as a straight line)", name=name)
            for name, n in terms
        ]
    )
    if keep:
        effect = tr(
            "The effect of {effects} was removed by least squares, keeping that of “{keep}”. This favours "
            "“{keep}” in the plots, and makes a test of it too optimistic.",
            effects=effects,
            keep=keep,
        )
    else:
        effect = tr(
            "The effect of {effects} was removed by least squares. Any real difference that coincides with "
            "it was removed too.",
            effects=effects,
        )
    return sentences(effect, tr("{names} left the variables.", names=quoted(names)) * bool(count))


def _confounded(group: str, terms: Sequence[str], share: float, is_kept: bool) -> str:
    if is_kept:
        return tr(
            "“{group}” is unevenly spread over {names}. Keeping it can make its groups look apart even if "
            "they do not differ.",
            group=group,
            names=quoted(terms),
        )
    if share > 0.995:
        return tr(
            "“{group}” is confounded with {names}, so a real difference between its groups is wiped out. "
            "These data cannot tell the two apart.",
            group=group,
            names=quoted(terms),
        )
    return tr(
        "“{group}” is unevenly spread over {names}, so up to {share:.0%} of a real difference between its "
        "groups is removed too.",
        group=group,
        names=quoted(terms),
        share=share,
    )


def _controls(qcs: int, blanks: int, **_: Any) -> str:
    return sentences(
        tr_count(
            "{count:,} QC sample was projected, and not fitted.",
            "{count:,} QC samples were projected, and not fitted.",
            qcs,
        )
        * bool(qcs),
        tr_count("{count:,} blank was left out.", "{count:,} blanks were left out.", blanks) * bool(blanks),
    )


def _cannot_place(title: str, batches: Sequence[str], names: Sequence[str], count: int, **_: Any) -> str:
    rows = tr_count(
        "The step “{step}” cannot treat {count:,} row outside the fit: {names}.",
        "The step “{step}” cannot treat {count:,} rows outside the fit: {names}.",
        count,
        step=shown(title),
        names=quoted(names, count, most=3),
    )
    if not batches:
        return sentences(rows, tr("The column that it reads has no usable value there."))
    return sentences(
        rows,
        tr(
            "Either {names} has a level that the fit lacks, or a column that the step reads is empty there. "
            "A new batch must join the fit.",
            names=quoted(batches),
        ),
    )


_CHANGE = (tr("Change"), "treatments")
WORDINGS: dict[str, Wording] = {
    "step_zeros": Wording(_zeros, *_CHANGE),
    "step_detected": Wording(_detected, tr("Show"), "show_columns"),
    "step_qc_rsd": Wording(_qc_rsd, tr("Show"), "show_columns"),
    "step_blank_ratio": Wording(_blank_ratio, tr("Show"), "show_columns"),
    "step_drift": Wording(_drift, *_CHANGE),
    "step_reference": Wording(_reference, *_CHANGE),
    "step_adjust": Wording(_adjust, *_CHANGE),
    "step_confounded": Wording(_confounded, *_CHANGE),
    "step_cannot_place": Wording(_cannot_place, tr("Show"), "show_rows"),
    "control_rows": Wording(_controls, tr("Change"), "controls"),
    # Problems that stop a fit.
    "step_lacks_cells": Wording(
        lambda column, names, count, **_: tr_count(
            "The pre-treatments need “{column}”, which is empty in {count:,} row: {names}. Fill it in, or "
            "exclude that row.",
            "The pre-treatments need “{column}”, which is empty in {count:,} rows: {names}. Fill it in, or "
            "exclude those rows.",
            count,
            column=column,
            names=quoted(names, count),
        ),
        tr("Show the rows"),
        "show_rows",
    ),
    "step_lacks_reference": Wording(
        lambda column, names, count, **_: tr_count(
            "The reference “{column}” is not above zero in {count:,} row: {names}. Correct or exclude it.",
            "The reference “{column}” is not above zero in {count:,} rows: {names}. Correct or exclude them.",
            count,
            column=column,
            names=quoted(names, count),
        ),
        tr("Show the rows"),
        "show_rows",
    ),
}
