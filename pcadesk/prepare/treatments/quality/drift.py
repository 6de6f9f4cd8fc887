"""Corrects each variable's drift along the injection order, and its batches, from quality-control samples."""

import re
from typing import Any

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.translation import keyword, tr
from pcadesk.data.guessing.vocabulary import tokens
from pcadesk.data.table import Table
from pcadesk.notices import Notice
from pcadesk.prepare.treatments import information
from pcadesk.prepare.treatments.quality.controls import BLANK, QC, TYPE
from pcadesk.prepare.treatments.quality.curves import FEWEST_QCS, curves, usable
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

_MOST_QCS = 2000  # in a batch; the work grows as their square
_ORDER = re.compile(
    r"(?:attribute )?(?:(?:injection|inj|run|acquisition|analytical|analysis|sample|measurement) ?)?"
    r"(?:order|sequence)|(?:injection|inj) ?(?:no|nr|number|index|id|#)?|进样顺序"
)


def _order_column(table: Table, options: State) -> str | None:
    names = (table.names[column] for column in information.outer_columns(table) if table.is_number[column])
    return next((name for name in names if _ORDER.fullmatch(" ".join(tokens(name)))), None)


def can_correct(table: Table) -> bool:
    """Whether the obvious columns give an order or batches, and every batch has its QCs."""
    batch, qcs = information.batch_column(table, {}), QC.rows(table, {})
    if not batch:
        return bool(_order_column(table, {}) and np.count_nonzero(qcs) >= FEWEST_QCS)
    codes = information.level_codes(
        table, batch, information.levels_among(table, batch, ~BLANK.rows(table, {}))
    )
    return bool((codes >= 0).any() and np.bincount(codes[codes >= 0], qcs[codes >= 0]).min() >= FEWEST_QCS)


def _learn(fit_input: FitInput) -> State:
    table, options = fit_input.table, fit_input.options
    qcs = QC.to_learn_from(fit_input)
    if not (options["order"] or options["batch"]):
        raise PcadeskError(
            tr("Drift correction needs the column of injection order. Choose it in the step's options.")
        )
    levels = _batch_levels(fit_input, qcs)
    batches, order = _places(table, {**options, "levels": levels})
    for name, present in ((options["batch"], batches >= 0), (options["order"], np.isfinite(order))):
        information.check_present(fit_input, name, present)
    qcs = qcs & (batches >= 0) & np.isfinite(order)
    ranked = np.lexsort((order[qcs], batches[qcs]))
    logs, batches, order = np.log(fit_input.measured(qcs)[ranked]), batches[qcs][ranked], order[qcs][ranked]
    runs = [batches == batch for batch in range(len(levels.get("batch", [""])))]
    _check_counts(runs, levels.get("batch"))
    known = np.vstack([usable(logs[run]) for run in runs])
    columns = np.flatnonzero(np.all([_is_followed(logs[run], known[run]) for run in runs], axis=0))
    if not len(columns):
        raise PcadeskError(tr("No variable was detected in enough quality-control samples of every batch."))
    logs, known = logs[:, columns], known[:, columns]
    whole, left_out = np.hstack([curves(order[run], logs[run], known[run]) for run in runs])
    return {
        "columns": columns,
        "levels": levels,
        "batches": batches,
        "places": order,
        "curves": np.vstack([whole, left_out]) - np.mean(logs, axis=0, where=known),
        "summary": np.array([_typical_spread(logs), _typical_spread(logs - left_out)]),
    }


def _is_followed(logs: Floats, known: Mask) -> Mask:
    """Near the detection limit only the highest QCs are seen, and their curve leaves the batch in."""
    return (3 * np.isfinite(logs).sum(axis=0) >= 2 * len(logs)) & (known.sum(axis=0) >= FEWEST_QCS)


def _batch_levels(fit_input: FitInput, qcs: Mask) -> dict[str, tuple[str, ...]]:
    """Those of the fit, and any other that has the QCs for its rows to be projected."""
    table, name = fit_input.table, fit_input.options["batch"]
    if not name:
        return {}
    others = information.levels_among(table, name, qcs)
    counts = np.bincount(information.level_codes(table, name, others)[qcs] + 1, minlength=len(others) + 1)
    enough = {level for level, count in zip(others, counts[1:], strict=True) if count >= FEWEST_QCS}
    return {"batch": tuple(sorted({*information.levels_among(table, name, fit_input.fitted), *enough}))}


def _check_counts(runs: list[Mask], levels: tuple[str, ...] | None) -> None:
    for run, level in zip(runs, levels or [None], strict=True):
        if not FEWEST_QCS <= (count := int(run.sum())) <= _MOST_QCS:
            fields = {"least": FEWEST_QCS, "most": _MOST_QCS, "count": count}
            raise PcadeskError(
                tr(
                    "Drift correction needs from {least} to {most:,} quality-control samples in each batch, "
                    "and “{batch}” has {count:,}.",
                    batch=level,
                    **fields,
                )
                if level
                else tr(
                    "Drift correction needs from {least} to {most:,} quality-control samples, and the table "
                    "has {count:,}.",
                    **fields,
                )
            )


def _typical_spread(logs: Floats) -> float:
    """The median over the variables of the relative standard deviation, as a percentage."""
    found = np.isfinite(logs)
    values = np.exp(logs - np.mean(logs, axis=0, where=found))
    return float(100 * np.median(np.std(values, 0, ddof=1, where=found) / np.mean(values, 0, where=found)))


def _places(table: Table, state: State) -> tuple[Ints, Floats]:
    """Each row's batch, or −1, and its place in the order."""
    batch, order, zeros = state["batch"], state["order"], np.zeros(table.n_rows, int)
    return (
        information.level_codes(table, batch, state["levels"]["batch"]) if batch else zeros,
        information.numbers(table, order) if order else zeros.astype(float),
    )


def _design(table: Table, state: State) -> Floats:
    """Where each row lies among the rows of the curves: 2.5 is halfway from the third to the fourth.

    A QC takes the curve that was made without it. With its own, it would seem more precise than it is.
    """
    (batches, order), design = _places(table, state), np.full(table.n_rows, np.nan)
    is_qc = QC.rows(table, state) if state["type"] in table.names else np.zeros(table.n_rows, bool)
    for batch in np.unique(state["batches"]).tolist():
        own, rows = np.flatnonzero(state["batches"] == batch), np.flatnonzero(batches == batch)
        places = state["places"][own]
        design[rows] = np.interp(order[rows], places, own)
        qcs = rows[is_qc[rows] & np.isin(order[rows], places)]
        qcs = qcs[np.argsort(order[qcs], kind="stable")]
        if np.array_equal(order[qcs], places):  # all of them, which tells apart those that tie
            design[qcs] = own
        else:
            qcs = qcs[np.count_nonzero(order[qcs, None] == places, axis=1) == 1]
        design[qcs] += len(state["places"])
    return design[:, None]


def _factors(state: State) -> Floats:
    place = np.nan_to_num(state["design"])
    below, above = (state["curves"][nearest(place[:, 0]).astype(int)] for nearest in (np.floor, np.ceil))
    return np.exp(below + (above - below) * (state["design"] % 1))


def _notices(state: State, removed: dict[str, Any]) -> list[Notice]:
    before, after = state["summary"].tolist()
    what = {"order": state["order"], "batch": state["batch"], "qcs": len(state["places"])}
    return [Notice("step_drift", removed | what | {"before": before, "after": after})]


_NONE = {information.NO_COLUMN: tr("None")}
TREATMENT = Treatment(
    "drift",
    keyword("Drift correction"),
    tr("Divides each variable by its course through the quality-control (QC) samples, batch by batch."),
    lambda values, state: values / _factors(state),
    lambda treated, before, state: treated * _factors(state),
    options=(
        Option(
            "order",
            tr("Injection order"),
            "column",
            None,
            tr("With none, only batches are levelled."),
            _NONE,
            columns="numbers",
        ),
        Option("batch", tr("Batch"), "column", None, tr("Each batch gets a curve of its own."), _NONE),
        TYPE,
        QC.option,
    ),
    learn=_learn,
    cellwise=True,
    finds={"order": _order_column, "batch": information.batch_column, "type": QC.column},
    design=_design,
    on_amounts=True,
    notices=_notices,
)
