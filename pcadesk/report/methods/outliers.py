"""What the methods paragraph says of outliers, in the fit and outside it."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Mask
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import sentences
from pcadesk.prepare.stage import Status
from pcadesk.results.verdicts import outside_rows
from pcadesk.statistics.outliers.masked_rows import FEWEST_SCREENED
from pcadesk.statistics.outliers.unmodelled import NOT_SCREENED, screening_scope

_PASSES = {
    Status.EXCLUDED: lambda count: tr_count(
        "The excluded sample was within them.", "The {count:,} excluded samples were within them.", count
    ),
    Status.SUPPLEMENTARY: lambda count: tr_count(
        "The supplementary sample was within them.",
        "The {count:,} supplementary samples were within them.",
        count,
    ),
    Status.QC: lambda count: tr_count(
        "The QC sample was within them.", "The {count:,} QC samples were within them.", count
    ),
}
_FAILURES = {
    Status.EXCLUDED: lambda count, failed: tr_count(
        "The excluded sample exceeded them.",
        "Of the {count:,} excluded samples, {failed:,} exceeded them.",
        count,
        failed=failed,
    ),
    Status.SUPPLEMENTARY: lambda count, failed: tr_count(
        "The supplementary sample exceeded them.",
        "Of the {count:,} supplementary samples, {failed:,} exceeded them.",
        count,
        failed=failed,
    ),
    Status.QC: lambda count, failed: tr_count(
        "The QC sample exceeded them.",
        "Of the {count:,} QC samples, {failed:,} exceeded them.",
        count,
        failed=failed,
    ),
}


def screening(result: Result) -> str:
    if result.fit.is_mca:
        return NOT_SCREENED
    count = int(np.count_nonzero(result.screening.outliers))
    flagged = tr_count(
        "The screening flagged {count:,} sample, which was not removed.",
        "The screening flagged {count:,} samples, which were not removed.",
        count,
    )
    if result.count < FEWEST_SCREENED:
        how = tr("The fit has too few samples to screen reliably for outliers.")
    elif result.k < result.rank:
        how = tr(
            "The samples in the fit were screened for outliers by Hotelling’s T² and the squared residual "
            "Q (SPE), by their distance from a robust fit (ROBPCA) and by single extreme values, at a joint "
            "false-alarm rate of 5% per table."
        )
    else:
        how = tr(
            "The samples in the fit were screened for outliers by Hotelling’s T², by their distance from a "
            "robust fit (ROBPCA) and by single extreme values, at a joint false-alarm rate of 5% per table."
        )
    found = flagged if count else tr("No outlier was found.")
    return sentences(how, screening_scope(result.fit), _typical_of_group(result), found)


def _typical_of_group(result: Result) -> str:
    if not (count := int(np.count_nonzero(result.screening.typical_of_group))):
        return ""
    return tr_count(
        "A sample that was extreme overall but typical of its own group ({count:,} here) did not count as an "
        "outlier.",
        "Samples that were extreme overall but typical of their own group ({count:,} here) did not count as "
        "outliers.",
        count,
    )


def outside_the_fit(result: Result, own_rows: Mask | bool) -> str:
    """A reader must be able to tell that the samples which were excluded are outliers."""
    if not (outside := outside_rows(result) & own_rows).any():
        return ""
    judged = tr(
        "Samples outside the fit were projected, and judged by limits that {level:.10g}% of good new "
        "samples pass.",
        level=100 * result.outside.level,
    )
    failures = [
        said(len(failed), int(failed.sum())) if failed.any() else _PASSES[status](len(failed))
        for status, said in _FAILURES.items()
        if len(failed := result.outliers[outside & (result.status.codes == status)])
    ]
    return sentences(judged, *failures, _new_limits(result) if len(result.recipe.supplementary) else "")


def _new_limits(result: Result) -> str:
    left_out = result.model.calibration and result.model.calibration.left_out_q
    if not (left_out and result.outside.outlier_limits().q):
        return ""
    return sentences(
        tr("The limit of T² came from the F distribution, and that of Q from cross-validated residuals."),
        tr("Both were widened for the autocorrelation of the fitted samples.") * (left_out.independent < 1),
    )
