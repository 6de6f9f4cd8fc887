"""What the methods paragraph says of the components that were kept, and of their rotation."""

from pcadesk.analysis.result import Result
from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import listed, percent, rounds_up_to_all, sentences, with_commas
from pcadesk.results.retention_rules import RetentionRule, all_rules, quick_rules

_RULES = {
    "kaiser": tr("Kaiser’s criterion"),
    "broken_stick": tr("the broken-stick model"),
    "parallel": tr("parallel analysis"),
    "cross_validation": tr("element-wise cross-validation"),
}
_ROTATIONS = {
    "varimax": tr("The components were rotated by varimax, with Kaiser normalisation."),
    "oblimin": tr(
        "The components were rotated by direct oblimin (δ = 0), an oblique rotation, with Kaiser "
        "normalisation."
    ),
    "promax": tr(
        "The components were rotated by promax (power 4), an oblique rotation, with Kaiser normalisation."
    ),
}
_SMALL = 100_000  # cells
_FEWEST_ROWS = 10  # for the rules that simulate or leave rows out
_MOST_SHARES = 5


def kept_share(result: Result) -> str:
    """Never rounded up to all of the variance."""
    share = result.explained_ratio[: result.k].sum()
    is_rounded_up = rounds_up_to_all(share, result.k, result.rank)
    return tr("over {share}", share="99.9%") if is_rounded_up else percent(share)


def retained(result: Result) -> str:
    k, kept = result.k, result.kept
    if kept.rule == "given":
        count = tr_count("We retained {count:,} component.", "We retained {count:,} components.", k)
    else:
        count = tr_count(
            "We retained {count:,} component, {reason}.",
            "We retained {count:,} components, {reason}.",
            k,
            reason=kept.reason,
        )
    robustly = "" if result.fit.method.classical else tr("The total variance was robustly estimated.")
    return sentences(count, _explained(result), robustly)


def _explained(result: Result) -> str:
    total, first = kept_share(result), result.explained_ratio[: min(result.k, _MOST_SHARES)]
    if result.k == 1:
        return tr("It explains {total} of the total variance.", total=total)
    named = [
        f"{name} {percent(share)}"
        for name, share in zip(result.unrotated_names(len(first)), first, strict=True)
    ]
    shares = with_commas(named + ["…"] * (result.k > len(first)))
    if result.basis.rotation is None:
        return tr(
            "Together they explain {total} of the total variance ({shares}).", total=total, shares=shares
        )
    return tr(
        "Together they explain {total} of the total variance (before rotation: {shares}).",
        total=total,
        shares=shares,
    )


def rotation(result: Result) -> str:
    if result.basis.rotation is None or result.k < 2:
        return ""
    shares = listed([percent(share) for share in result.components.shares[: result.k]], most=result.k)
    return sentences(
        _ROTATIONS[result.recipe.rotate], tr("After rotation, they explain {shares}.", shares=shares)
    )


def other_rules(result: Result) -> str:
    """For a number that the analyst chose: every rule that was tried, whether or not it agrees."""
    if result.kept.rule != "given":
        return ""
    is_small = result.count * len(result.variable_ids) <= _SMALL and result.count > _FEWEST_ROWS
    rules = [rule for rule in (all_rules(result) if is_small else quick_rules(result)) if rule.id in _RULES]
    return tr(
        "For comparison, the number of components to retain is {counts}.",
        counts=listed(list(map(_count_by, rules))),
    )


def _count_by(rule: RetentionRule) -> str:
    if rule.at_least:
        return tr("{count} or more by {rule}", count=rule.retained, rule=_RULES[rule.id])
    if rule.retained:
        return tr("{count} by {rule}", count=rule.retained, rule=_RULES[rule.id])
    return tr("none by {rule}", rule=_RULES[rule.id])
