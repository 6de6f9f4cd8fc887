"""The sentences on the fit, and the order of all of them."""

from dataclasses import replace
from importlib.metadata import version

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.analysis.step_notices import step_notices
from pcadesk.base.arrays import Mask
from pcadesk.base.words import agreeing, counted, listed, percent, sentences
from pcadesk.data.roles import Role
from pcadesk.fitting.conventions import CONVENTIONS
from pcadesk.fitting.fit import GivenMatrix
from pcadesk.prepare.stage import Status
from pcadesk.prepare.treatments import described, split_at_filling
from pcadesk.recipe import Step
from pcadesk.report.methods import categories
from pcadesk.report.methods.filled_cells import censored_cells, estimated_cells
from pcadesk.report.methods.scales_and_ranks import reversed_variables, uses_of_components
from pcadesk.results.pictures.words import about_pictures
from pcadesk.results.retention_rules import all_rules, quick_rules
from pcadesk.results.variable_kinds import are_lines_of_a_picture
from pcadesk.results.verdicts import outside_rows
from pcadesk.statistics.outliers.masked_rows import FEWEST_SCREENED
from pcadesk.statistics.outliers.unmodelled import NOT_SCREENED, screening_scope

_SCALINGS = {
    "standardize": "centred and divided by its standard deviation",
    "center": "centred, and not scaled",
    "pareto": "centred and divided by the square root of its standard deviation (Pareto scaling)",
    "range": "centred and divided by its range",
}
_ROTATIONS = {
    "varimax": "varimax, with Kaiser normalisation",
    "oblimin": "direct oblimin (δ = 0), an oblique rotation, with Kaiser normalisation",
    "promax": "promax (power 4), an oblique rotation, with Kaiser normalisation",
}
_RULES = {
    "kaiser": "Kaiser’s criterion",
    "broken_stick": "the broken-stick model",
    "parallel": "parallel analysis",
    "cross_validation": "element-wise cross-validation",
}
_SMALL = 100_000  # cells
_FEWEST_ROWS = 10  # for the rules that simulate or leave rows out
_LEFT_OUT = {
    Status.EXCLUDED: "excluded by the analyst",
    Status.SUPPLEMENTARY: "treated as supplementary",
    Status.BLANK: "left out as blanks",
    Status.QC: "projected as quality-control (QC) samples",
    Status.EMPTY: "left out for lacking more than half of the values",
    Status.INCOMPLETE: "left out for having missing values",
    Status.INFINITE: "left out for having an infinite value",
    Status.IMPOSSIBLE: "left out for a value that a pre-treatment cannot take",
}


def program() -> str:
    return f"pcadesk {version('pcadesk')}"


def methods(result: Result, own_rows: Mask | bool = True) -> str:
    """A sentence for each step that took place, in the order in which they did."""
    keeping = [
        reversed_variables(result),
        _kept(result),
        categories.adjusted_shares(result),
        _rotation(result),
        _other_rules(result),
        uses_of_components(result),
    ]
    if given := result.fit.given:
        return sentences(_of_matrix(result, given), *keeping)
    steps = result.recipe.treatments
    if gaps := estimated_cells(result):
        leading, others = split_at_filling(steps)
        treating = [_treated(leading), gaps, _treated(others, "then ")]
    else:
        treating = [_treated(steps)]
    treating += map(str, step_notices(result.fit, result.recipe.roles))
    preparing = [
        _rows(result),
        about_pictures(result),
        _columns(result),
        censored_cells(result),
        *treating,
        categories.coding(result) or _scaling(result),
        categories.weighting(result),
    ]
    judging = [
        "" if are_lines_of_a_picture(result) else _screening(result),
        screening_scope(result.fit),
        _typical_of_group(result),
        _outside_the_fit(result, own_rows),
    ]
    return sentences(_opening(result), *preparing, *keeping, *judging)


def rows_left_out(result: Result) -> list[str]:
    """For each reason, how many rows it keeps out of the fit."""
    counts = np.bincount(result.status.codes, minlength=len(Status)).tolist()
    return [
        f"{counts[why]:,} {agreeing(counts[why], 'was', 'were')} {_LEFT_OUT[why]}"
        for why in Status
        if why and counts[why]
    ]


def kept_share(result: Result) -> str:
    """Never rounded up to all of the variance."""
    share = result.explained_ratio[: result.k].sum()
    return "over 99.9%" if share >= 0.9995 and result.k < result.rank else percent(share)


def _were(count: int, noun: str) -> str:
    return f"{counted(count, noun)} {'was' if count == 1 else 'were'}"


def _opening(result: Result) -> str:
    if result.fit.coded:
        return f"{categories.analysis_of_categories(result)} was carried out with {program()}."
    size = f"{counted(result.count, 'sample')} and {counted(len(result.variable_ids), 'variable')}"
    method = result.fit.method.description
    return f"{method[0].upper()}{method[1:]} of {size} was carried out with {program()}."


def _of_matrix(result: Result, given: GivenMatrix) -> str:
    is_unscaled = result.recipe.scale != "standardize" and (given.covariance.diagonal() != 1).any()
    noun = "covariance matrix" if is_unscaled else "correlation matrix"
    scaled = " after Pareto scaling" if is_unscaled and result.recipe.scale == "pareto" else ""
    size = counted(len(result.variable_ids), "variable") + (
        f" (n = {given.samples:,})" if given.samples else ""
    )
    derived = "" if noun == given.found.noun else f" It was computed from the {given.found.noun}."
    what = f"the {noun} of {size}{scaled}"
    return f"Principal component analysis of {what} was carried out with {program()}.{derived}"


def _rows(result: Result) -> str:
    parts = rows_left_out(result)
    return f"Of the {result.table.n_rows:,} samples in the table, {'; '.join(parts)}." if parts else ""


def _columns(result: Result) -> str:
    pipeline, roles = result.fit.prepared.pipeline, result.recipe.roles
    supplementary = roles.columns(result.table, Role.SUPPLEMENTARY)
    undetected = len(result.fit.undetected)
    counts = [
        (len(result.fit.empty), "left out for being mostly empty"),
        (undetected, "left out for being never or hardly ever detected"),
        (len(pipeline.used) - len(pipeline.outputs), "left out by the pre-treatments"),
        (len(result.fit.prepared.stage.columns) - len(result.variable_ids), "left out for being constant"),
        (len(supplementary), "treated as supplementary, and did not shape the components"),
    ]
    return " ".join(
        f"{'Another variable was' if count == 1 else f'Another {count:,} variables were'} {why}."
        for count, why in counts
        if count
    )


def _treated(steps: tuple[Step, ...], when: str = "") -> str:
    order = ", in this order" if len(steps) > 1 else ""
    return f"The data were {when}pre-treated{order}: {'; '.join(map(described, steps))}." if steps else ""


def _scaling(result: Result) -> str:
    scale, convention = result.recipe.scale, CONVENTIONS[result.recipe.convention]
    if not result.fit.is_plain:
        convention = replace(convention, sd_ddof=0, covariance_ddof=0)
    sd, covariance = ("n−1" if ddof else "n" for ddof in (convention.sd_ddof, convention.covariance_ddof))
    matrix = "correlation" if scale == "standardize" and sd == covariance else "covariance"
    divisors = f"divisor {covariance}"
    if sd != covariance and scale in ("standardize", "pareto"):
        divisors += f", and {sd} for the standard deviations"
    scores = " Scores were scaled to unit variance." if convention.unit_scores else ""
    found = f"the components are the eigenvectors of the {matrix} matrix ({divisors})"
    if not result.fit.method.classical:
        found = "centres, scales and components were estimated from the samples that the method found regular"
    return f"Each variable was {_SCALINGS[scale]}; {found}.{scores}"


def _kept(result: Result) -> str:
    k, kept = result.k, result.kept
    retained = f"We retained {counted(k, 'component')}{'' if kept.rule == 'given' else f', {kept.reason}'}."
    variance = "total variance" if result.fit.method.classical else "total variance, as robustly estimated"
    total = f"{kept_share(result)} of the {variance}"
    if k == 1:
        return f"{retained} It explains {total}."
    return f"{retained} Together they explain {total} ({_shares(result)})."


def _shares(result: Result) -> str:
    first = result.explained_ratio[: min(result.k, 5)]
    shares = ", ".join(
        f"{name} {percent(share)}"
        for name, share in zip(result.unrotated_names(len(first)), first, strict=True)
    )
    if result.k > len(first):
        shares += ", …"
    return shares if result.basis.rotation is None else f"before rotation: {shares}"


def _other_rules(result: Result) -> str:
    """For a number that the analyst chose: every rule that was tried, whether or not it agrees."""
    if result.kept.rule != "given":
        return ""
    is_small = result.count * len(result.variable_ids) <= _SMALL and result.count > _FEWEST_ROWS
    rules = [rule for rule in (all_rules(result) if is_small else quick_rules(result)) if rule.id in _RULES]
    counts = [f"{rule.retained or 'none'}{' or more' * rule.at_least} by {_RULES[rule.id]}" for rule in rules]
    return f"For comparison, the number of components to retain is {listed(counts)}."


def _rotation(result: Result) -> str:
    if result.basis.rotation is None or result.k < 2:
        return ""
    shares = listed([percent(share) for share in result.components.shares[: result.k]], most=result.k)
    return f"The components were rotated by {_ROTATIONS[result.recipe.rotate]}, and explain {shares}."


def _screening(result: Result) -> str:
    if result.fit.is_mca:
        return NOT_SCREENED
    statistics = "Hotelling’s T² and the squared residual Q" if result.k < result.rank else "Hotelling’s T²"
    how = f"by {statistics}, by their distance from a robust fit (ROBPCA) and by single extreme values"
    count = int(np.count_nonzero(result.screening.outliers))
    found = f"{_were(count, 'sample')} flagged, and not removed" if count else "none was flagged"
    if result.count < FEWEST_SCREENED:
        return f"The fit has too few samples to screen reliably for outliers; {found}."
    rate = "at a joint false-alarm rate of 5% per table"
    return f"The samples in the fit were screened for outliers {how}, {rate}; {found}."


def _typical_of_group(result: Result) -> str:
    if not (count := int(np.count_nonzero(result.screening.typical_of_group))):
        return ""
    others = "Another sample" if count == 1 else f"Another {count:,} samples"
    return f"{others} stood out overall, but not within a known group."


def _outside_the_fit(result: Result, own_rows: Mask | bool) -> str:
    """A reader must be able to tell that the samples which were excluded are outliers."""
    if not (outside := outside_rows(result) & own_rows).any():
        return ""
    parts = []
    for status, kind in (
        (Status.EXCLUDED, "excluded"),
        (Status.SUPPLEMENTARY, "supplementary"),
        (Status.QC, "QC"),
    ):
        if len(failed := result.outliers[outside & (result.status.codes == status)]):
            parts.append(f"{failed.sum():,} of {counted(len(failed), f'{kind} sample')}")
    limits = f"limits that {100 * result.outside.level:.10g}% of good new samples pass"
    judged = f"Samples outside the fit were projected, and judged by {limits}; {listed(parts)} failed."
    return sentences(judged, _new_limits(result) if len(result.recipe.supplementary) else "")


def _new_limits(result: Result) -> str:
    left_out = result.model.calibration and result.model.calibration.left_out_q
    if not (left_out and result.outside.outlier_limits().q):
        return ""
    how = "The limit of T² came from the F distribution, and that of Q from cross-validated residuals."
    alike = "Both were widened for the autocorrelation of the fitted samples." * (left_out.independent < 1)
    return sentences(how, alike)
