"""Removes a batch or a covariate by least squares, as limma's `removeBatchEffect` does."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr, tr_as
from pcadesk.base.words import quoted
from pcadesk.data.guessing.vocabulary import names_group
from pcadesk.data.roles import MOST_GROUPS, Role, Roles
from pcadesk.data.table import Table
from pcadesk.notices import Notice
from pcadesk.prepare.treatments import information
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

_REMOVED = ("by", "and")
_NOTABLE = 0.2  # the share of a difference between groups whose loss is reported
_MOST_COMPARED = 50  # levels of a group


def _learn(fit_input: FitInput) -> State:
    table, options, rows = fit_input.table, fit_input.options, fit_input.fitted
    if not options["by"]:
        raise PcadeskError(tr("Choose the column that holds the batch or the covariate to be removed."))
    named = [option for option in (*_REMOVED, "keep") if options[option]]
    levels = {option: own for option in named if (own := _levels(fit_input, options[option]))}
    terms = {option: _term(table, options[option], levels.get(option)) for option in named}
    for option, term in terms.items():
        information.check_present(fit_input, options[option], np.isfinite(term[:, 0]))
    kept = terms.pop("keep", np.empty((table.n_rows, 0)))[rows]
    removed = np.hstack(list(terms.values()))[rows]
    # A batch moves to the plain mean of the batches, and a covariate to its own mean.
    centre = np.hstack([term[rows].mean(axis=0) * (name not in levels) for name, term in terms.items()])
    levels.pop("keep", None)  # new rows do not need it
    solver = _solver(removed, kept, options)
    return {"levels": levels, "centre": centre, "effects": np.dot(solver, fit_input.rows())}


def _levels(fit_input: FitInput, name: str) -> tuple[str, ...]:
    """None for a covariate. Numbers are batches if they have the role of a group, or the name of one."""
    table, column = fit_input.table, information.position(fit_input.table, name)
    if (
        table.is_number[column]
        and fit_input.roles.of(table, column) is not Role.GROUP
        and not names_group(name)
    ):
        return ()
    levels = information.levels_among(table, name, fit_input.fitted)
    if len(levels) > MOST_GROUPS:
        raise PcadeskError(
            tr(
                "“{name}” has {levels:,} levels, and at most {most:,} can be fitted.",
                name=name,
                levels=len(levels),
                most=MOST_GROUPS,
            )
        )
    return levels or ("",)


def _term(table: Table, name: str, levels: tuple[str, ...] | None) -> Floats:
    """A covariate itself, or contrasts that sum to zero over the levels."""
    if not levels:
        return information.numbers(table, name)[:, None]
    codes = information.level_codes(table, name, levels)[:, None]
    contrasts = 1.0 * (codes == np.arange(max(len(levels) - 1, 1))) - (codes == len(levels) - 1)
    return np.where(codes < 0, np.nan, contrasts)


def _solver(removed: Floats, kept: Floats, options: State) -> Floats:
    """Terms × rows: what gives the removed terms' coefficients in the joint fit with those that are kept."""
    names = quoted([options[option] for option in _REMOVED if options[option]])
    whole, protected = _basis(np.hstack([kept, removed])), _basis(kept)
    if whole.shape[1] >= len(removed) - 1:
        raise PcadeskError(
            tr(
                "Nothing would be left after removing {names}: there are too few rows for each level.",
                names=names,
            )
        )
    if whole.shape[1] < protected.shape[1] + _basis(removed).shape[1]:
        raise PcadeskError(
            tr(
                "“{kept}” is confounded with {names}: some of its differences are also differences of what "
                "is to be removed. No calculation can keep the one and remove the other.",
                kept=options["keep"],
                names=names,
            )
        )
    centred, lengths = _unit_columns(removed)
    return np.linalg.pinv(centred - protected @ (protected.T @ centred), rcond=1e-9) / lengths[:, None]


def _unit_columns(terms: Floats) -> tuple[Floats, Floats]:
    shifted = terms - terms[:1]
    centred = shifted - shifted.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    lengths[lengths == 0] = 1
    return centred / lengths, lengths


def _basis(terms: Floats) -> Floats:
    """Orthonormal, of the centred terms."""
    vectors, values, _ = np.linalg.svd(_unit_columns(terms)[0], full_matrices=False)
    return vectors[:, values > 1e-9]


def _design(table: Table, state: State) -> Floats:
    levels = state.get("levels", {})
    terms = [_term(table, state[option], levels.get(option)) for option in _REMOVED if state[option]]
    return np.hstack(terms) - state["centre"]


def _notices(state: State, removed: dict[str, Any]) -> list[Notice]:
    named = [option for option in _REMOVED if state[option]]
    terms = [[state[option], len(state.get("levels", {}).get(option, ()))] for option in named]
    return [Notice("step_adjust", removed | {"terms": terms, "keep": state["keep"]})]


def confounded_groups(state: State, table: Table, roles: Roles, rows: Mask) -> Iterator[Notice]:
    """For each group that the removal cuts into: the largest share of a difference that goes with it."""
    removed, terms = _basis(_design(table, state)[rows]), [state[o] for o in _REMOVED if state[o]]
    for name in (table.names[column] for column in roles.columns(table, Role.GROUP).tolist()):
        levels = information.levels_among(table, name, rows)
        if name in terms or not 2 <= len(levels) <= _MOST_COMPARED:
            continue
        groups = _basis(np.nan_to_num(_term(table, name, levels)[rows]))
        share = float(np.linalg.svd(groups.T @ removed, compute_uv=False).max(initial=0) ** 2)
        if share >= _NOTABLE:
            what = {"group": name, "terms": terms, "share": share, "is_kept": name == state["keep"]}
            yield Notice("step_confounded", what)


TREATMENT = Treatment(
    "adjust",
    keyword("Remove a batch or covariate"),
    tr(
        "Subtracts what a batch, or a covariate such as age, explains. Take logarithms first. A real "
        "difference that coincides with the batch is removed with it."
    ),
    lambda values, state: values - np.dot(state["design"], state["effects"]),
    lambda treated, before, state: treated + np.dot(state["design"], state["effects"]),
    options=(
        Option(
            "by",
            tr_as("an effect", "Remove"),
            "column",
            None,
            tr("Text or a group is a batch. Other numbers are a covariate."),
        ),
        Option("and", tr("Together with"), "column", None, tr("Another, in the same fit."), unset=tr("None")),
        Option(
            "keep",
            tr_as("an effect", "Keeping"),
            "column",
            None,
            tr("Protects the differences between these groups, which then look clearer than they are."),
            unset=tr("None"),
        ),
    ),
    learn=_learn,
    finds={"by": information.batch_column},
    design=_design,
    reshapes=True,
    notices=_notices,
)
