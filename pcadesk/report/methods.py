"""The methods paragraph: what was really done, in the words of a paper."""

from importlib.metadata import version

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.words import counted, listed, percent
from pcadesk.data.parsing.numbers import meaning
from pcadesk.data.roles import Role
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.notices.fitting import STAND_INS
from pcadesk.prepare.treatments import described, split_at_filling
from pcadesk.recipe import DEFAULT_SHARE, Step
from pcadesk.results.retention_rules import all_rules, quick_rules

_SCALINGS = {
    "standardize": "centred and divided by its standard deviation",
    "center": "centred, and not scaled",
    "pareto": "centred and divided by the square root of its standard deviation (Pareto scaling)",
    "range": "centred and divided by its range",
}
_ROTATIONS = {
    "varimax": "varimax, with Kaiser normalisation",
    "promax": "promax (power 4), an oblique rotation, with Kaiser normalisation",
}
_RULES = {
    "kaiser": "Kaiser’s criterion",
    "broken_stick": "the broken-stick model",
    "parallel": "parallel analysis",
    "cross_validation": "element-wise cross-validation",
}
_SMALL = 100_000  # cells
_FEWEST_ROWS = 10
_LEFT_OUT = {
    "excluded": "excluded by the analyst",
    "supplementary": "treated as supplementary, and projected afterwards",
    "mostly empty": "left out for lacking more than half of the values",
    "missing values": "left out for having missing values",
}


def program() -> str:
    return f"pcadesk {version('pcadesk')}"


def methods(result: Result) -> str:
    """A sentence for each step that took place, in the order in which they did."""
    steps = result.recipe.treatments
    if gaps := _gaps(result):
        leading, others = split_at_filling(steps)
        treating = [_treated(leading), gaps, _treated(others, "then ")]
    else:
        treating = [_treated(steps)]
    sentences = [_opening(result), _rows(result), _columns(result), _non_detects(result), *treating]
    sentences += [_scaling(result), _kept(result), _rotation(result), _outliers(result)]
    return " ".join(filter(None, sentences))


def rows_left_out(result: Result) -> dict[str, int]:
    """How many rows have each status."""
    counts = zip(result.status.levels, result.status.counts.tolist(), strict=True)
    return {status: count for status, count in counts if status and count}


def _were(count: int, noun: str) -> str:
    return f"{counted(count, noun)} {'was' if count == 1 else 'were'}"


def _opening(result: Result) -> str:
    size = f"{counted(result.count, 'sample')} and {counted(len(result.variable_ids), 'variable')}"
    return f"Principal component analysis of {size} was carried out with {program()}."


def _rows(result: Result) -> str:
    parts = [
        f"{count:,} {'was' if count == 1 else 'were'} {_LEFT_OUT.get(status, f'left out ({status})')}"
        for status, count in rows_left_out(result).items()
    ]
    return f"Of the {result.table.n_rows:,} samples in the table, {'; '.join(parts)}." if parts else ""


def _columns(result: Result) -> str:
    pipeline, roles = result.fit.prepared.pipeline, result.recipe.roles
    counts = {
        "left out for being mostly empty": len(pipeline.names) - len(pipeline.used),
        "left out for being constant": len(pipeline.outputs) - len(result.variable_ids),
        "treated as supplementary, and did not shape the components": len(
            roles.columns(result.table, Role.SUPPLEMENTARY)
        ),
    }
    return " ".join(
        f"{'Another variable was' if count == 1 else f'Another {count:,} variables were'} {why}."
        for why, count in counts.items()
        if count
    )


def _filled(result: Result, non_detect: bool) -> int:
    filled = result.filled
    return int(np.count_nonzero((filled.non_detect == non_detect) & result.fitted[filled.rows]))


def _non_detects(result: Result) -> str:
    policy = result.recipe.non_detects
    if policy == "missing":
        censored = result.fit.prepared.pipeline.non_detects.censored.any()
        return "Values below the detection limit were treated as missing." if censored else ""
    if not (count := _filled(result, True)):
        return ""
    stand_in = STAND_INS[policy]
    if policy != "zero" and _lacks_limits(result):
        stand_in += " (where none was stated, the variable’s smallest positive value stood for the limit)"
    return f"Values below the detection limit (n = {count:,}) were replaced by {stand_in}."


def _lacks_limits(result: Result) -> bool:
    table, filled = result.table, result.filled
    for column in np.unique(filled.columns[filled.non_detect]).tolist():
        remarks, rows = (
            table.cell_text_of(column),
            filled.rows[filled.non_detect & (filled.columns == column)],
        )
        codes = remarks.texts.codes[np.searchsorted(remarks.row_ids, table.row_ids[rows])]
        if not all(meaning(remarks.texts.levels[code]).limit for code in np.unique(codes).tolist()):
            return True
    return False


def _gaps(result: Result) -> str:
    if not (count := _filled(result, False)):
        return ""
    share = count / (result.count * len(result.fit.prepared.pipeline.used))
    amount = f"n = {count:,}; {percent(share) if share >= 0.001 else 'under 0.1%'} of the data"
    if result.missing_rank is None:
        return f"Missing values ({amount}) were replaced by the mean of their variable."
    chosen = "" if result.recipe.missing_rank else ", a number chosen by cross-validation"
    rank = counted(result.missing_rank, "component")
    return f"Missing values ({amount}) were imputed by regularised iterative PCA with {rank}{chosen}."


def _treated(steps: tuple[Step, ...], when: str = "") -> str:
    order = ", in this order" if len(steps) > 1 else ""
    return f"The data were {when}pre-treated{order}: {'; '.join(map(described, steps))}." if steps else ""


def _scaling(result: Result) -> str:
    scale, convention = result.recipe.scale, CONVENTIONS[result.recipe.convention]
    sd, covariance = ("n−1" if ddof else "n" for ddof in (convention.sd_ddof, convention.covariance_ddof))
    matrix = "correlation" if scale == "standardize" and sd == covariance else "covariance"
    divisors = f"divisor {covariance}"
    if sd != covariance and scale in ("standardize", "pareto"):
        divisors += f", and {sd} for the standard deviations"
    scores = " Scores were scaled to unit variance." if convention.unit_scores else ""
    found = f"the components are the eigenvectors of the {matrix} matrix ({divisors})"
    return f"Each variable was {_SCALINGS[scale]}; {found}.{scores}"


def _kept(result: Result) -> str:
    k = result.k
    retained = f"We retained {counted(k, 'component')}{_why_kept(result)}."
    total = f"{percent(result.explained_ratio[:k].sum())} of the total variance"
    if k == 1:
        return f"{retained} It explains {total}."
    return f"{retained} Together they explain {total} ({_shares(result)})."


def _why_kept(result: Result) -> str:
    if not result.recipe.components:
        return f", the fewest that reach {100 * (result.recipe.variance or DEFAULT_SHARE):g}% of the variance"
    agreeing = _agreeing(result)
    return f", in agreement with {listed(agreeing)}" if agreeing else ""


def _shares(result: Result) -> str:
    first = result.explained_ratio[: min(result.k, 5)]
    shares = ", ".join(f"PC{number} {percent(share)}" for number, share in enumerate(first, 1))
    if result.k > len(first):
        shares += ", …"
    return shares if result.basis.rotation is None else f"before rotation: {shares}"


def _agreeing(result: Result) -> list[str]:
    """The rules that give the number that was chosen. The costly ones are tried on a small table only."""
    is_small = result.count * len(result.variable_ids) <= _SMALL and result.count > _FEWEST_ROWS
    rules = all_rules(result) if is_small else quick_rules(result)
    return [
        _RULES[rule.id]
        for rule in rules
        if rule.id in _RULES and rule.retained == result.k and not rule.at_least
    ]


def _rotation(result: Result) -> str:
    if result.basis.rotation is None or result.k < 2:
        return ""
    shares = listed([percent(share) for share in result.components.shares[: result.k]], most=result.k)
    return f"They were rotated by {_ROTATIONS[result.recipe.rotate]}, and then explain {shares}."


def _outliers(result: Result) -> str:
    limits = result.outlier_limits()
    statistics = {"Hotelling’s T²": limits.t2, "the squared residual Q": limits.q}
    used = [name for name, limit in statistics.items() if limit]
    if not used:
        return ""
    count = int(np.count_nonzero(result.outliers))
    found = (
        f"{_were(count, 'sample')} beyond them, and remained in the analysis"
        if count
        else "no sample was beyond them"
    )
    how = "with limits adjusted for the number of samples (Šidák, family-wise level 5%)"
    return f"Samples were screened for outliers by {listed(used)}, {how}; {found}."
