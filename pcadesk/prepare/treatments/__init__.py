"""Pre-treatments: each is learned on the active rows, and replayed unchanged on any others."""

from itertools import takewhile
from typing import Any

from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option, settle
from pcadesk.base.translation import language, tr
from pcadesk.base.words import with_commas
from pcadesk.data.table import Table
from pcadesk.prepare.treatments import (
    adjust,
    baseline,
    clr,
    columns,
    detrend,
    hellinger,
    log,
    log_cpm,
    msc,
    normalise,
    ranks,
    reference,
    savgol,
    snv,
    sqrt,
    top,
)
from pcadesk.prepare.treatments.information import NO_COLUMN
from pcadesk.prepare.treatments.quality import drift, filters, zeros
from pcadesk.prepare.treatments.treatment import Treatment
from pcadesk.recipe import Step

# As the menu groups them. Those that work on amounts are in the order in which they are best applied.
FAMILIES: tuple[tuple[Treatment, ...], ...] = (
    tuple(module.TREATMENT for module in (log, sqrt, ranks, normalise, clr, hellinger, log_cpm)),
    tuple(module.TREATMENT for module in (snv, msc, baseline, detrend, savgol)),
    (
        filters.BLANK_RATIO,
        filters.DETECTED,
        reference.TREATMENT,
        drift.TREATMENT,
        filters.QC_RSD,
        zeros.TREATMENT,
    ),
    tuple(module.TREATMENT for module in (adjust, columns, top)),
)
TREATMENTS = {treatment.id: treatment for family in FAMILIES for treatment in family}


def settled(step: Step) -> dict[str, Any]:
    """A checked value for each of the step's options."""
    if step.id not in TREATMENTS:
        raise PcadeskError(
            tr(
                "“{name}” is not a pre-treatment. Use one of: {choices}.",
                name=step.id,
                choices=", ".join(TREATMENTS),
            )
        )
    return settle(TREATMENTS[step.id].options, step.options, step.id)


def parse_step(text: str) -> Step:
    """The Step that `savgol:window=15,order=2` spells. A doubled comma is a comma within a value."""
    name, _, rest = (piece.strip() for piece in text.partition(":"))
    settings = [setting.replace("\0", ",") for setting in rest.replace(",,", "\0").split(",") if setting]
    if not all("=" in setting for setting in settings):
        raise PcadeskError(
            tr("In “{text}”, write each option as name=value, as in savgol:window=15,order=2.", text=text)
        )
    given = {key.strip(): value.strip() for key, _, value in (setting.partition("=") for setting in settings)}
    name = name.lower().replace("normalize", "normalise")
    return Step(name, {key: value for key, value in settled(Step(name, given)).items() if key in given})


def spelled(step: Step) -> str:
    """The text that `parse_step` reads as this Step."""
    given = {key: str(value).replace(",", ",,") for key, value in step.options.items() if value is not None}
    return f"{step.id}:{','.join(f'{key}={value}' for key, value in given.items())}" if given else step.id


def described(step: Step) -> str:
    """`Savitzky-Golay (window 15, polynomial order 2, derivative 1)`."""
    values, treatment = settled(step), TREATMENTS[step.id]
    details = with_commas(
        filter(None, (_detail(option, values[option.name]) for option in treatment.options))
    )
    return tr("{step} ({details})", step=treatment.title, details=details) if details else treatment.title


def _detail(option: Option, value: Any) -> str:
    """Nothing for an option that is off, or for a flag that is as usual."""
    label = option.label[0].lower() + option.label[1:] if language() == "en" else option.label
    if value == option.default and (not value or option.kind == "flag"):
        return ""
    if option.kind == "flag":
        return label if value else tr("{option}: no", option=label)
    return f"{label} {option.in_words(value)}"


def split_at_filling(steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """Gaps are filled after the cell-wise steps that lead the list, and before all the others."""
    leading = tuple(takewhile(lambda step: TREATMENTS[step.id].cellwise, steps))
    return leading, steps[len(leading) :]


def reads_other_columns(steps: tuple[Step, ...]) -> bool:
    return any(option.kind == "column" for step in steps for option in TREATMENTS[step.id].options)


def renamed_steps(steps: tuple[Step, ...], before: Table, after: Table) -> tuple[Step, ...]:
    """The steps with the new name of each column that they use, even if they found it by its old one."""
    if not steps or before.names == after.names:
        return steps
    pairs = zip(before.names, after.columns_of(before.column_ids).tolist(), strict=True)
    new = {old: after.names[at] for old, at in pairs if at >= 0 and after.names[at] != old}

    def renamed(step: Step) -> Step:
        treatment, options = TREATMENTS[step.id], settled(step)
        found = {name: options[name] or find(before, options) for name, find in treatment.finds.items()}
        used = {o.name: (options | found)[o.name] for o in treatment.options if o.kind == "column"}
        return Step(step.id, {**step.options, **{key: new[old] for key, old in used.items() if old in new}})

    return tuple(map(renamed, steps)) if new else steps


def pinned_steps(steps: tuple[Step, ...], before: Table, after: Table) -> tuple[Step, ...]:
    """The steps with the columns named that they found `before`, where they would now find others."""

    def pinned(step: Step) -> Step:
        options, finds = settled(step), TREATMENTS[step.id].finds
        found = {name: find(before, options) for name, find in finds.items() if options[name] is None}
        moved = {name: old or NO_COLUMN for name, old in found.items() if finds[name](after, options) != old}
        return Step(step.id, {**step.options, **moved}) if moved else step

    return tuple(map(pinned, steps))


def with_step(steps: tuple[Step, ...], step: Step) -> tuple[Step, ...]:
    """The step in the place of the one of its kind, or else in its usual place."""
    if any(old.id == step.id for old in steps):
        return tuple(step if old.id == step.id else old for old in steps)
    place = usual_place(steps, step)
    return (*steps[:place], step, *steps[place:])


def usual_place(steps: tuple[Step, ...], step: Step) -> int:
    """At the end, unless the step works on amounts and others should follow it."""
    if not TREATMENTS[step.id].on_amounts:
        return len(steps)
    on_amounts = [name for name, treatment in TREATMENTS.items() if treatment.on_amounts]
    earlier = on_amounts[: on_amounts.index(step.id) + 1]
    return len(tuple(takewhile(lambda old: old.id in earlier, steps)))
