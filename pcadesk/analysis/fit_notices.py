"""The notices of a fit: what it left out or filled in."""

from collections.abc import Iterator

import numpy as np

from pcadesk.analysis.advice import advice
from pcadesk.analysis.category_notices import about_categories
from pcadesk.analysis.matrix_notices import about_matrix, about_unused_matrix
from pcadesk.analysis.step_notices import control_notices, step_notices
from pcadesk.data.categorical import Kind
from pcadesk.data.table_notices import table_notices
from pcadesk.fitting.fit import Fit
from pcadesk.notices import Notice
from pcadesk.prepare.censoring import stated_limits
from pcadesk.prepare.problems import about_columns, about_rows
from pcadesk.prepare.stage import Status
from pcadesk.recipe import Recipe


def notices_of(fit: Fit, recipe: Recipe) -> list[Notice]:
    """`recipe` may have other labels and groups than the one that the Fit was made with."""
    table = fit.learner.table
    if fit.given:
        return [*about_matrix(fit, fit.given), *(table.source.notices if table.source else ())]
    read = [*about_unused_matrix(fit), *table_notices(table, recipe.roles)]
    return [
        *read,
        *_about_columns(fit),
        *_about_rows(fit, recipe),
        *_about_cells(fit, recipe),
        *step_notices(fit, recipe.roles),
        *control_notices(fit),
        *about_categories(fit, recipe),
        *advice(fit),
    ]


def _about_columns(fit: Fit) -> Iterator[Notice]:
    table, stage = fit.learner.table, fit.prepared.stage
    for kind, columns in (("empty_columns", fit.empty), ("undetected_columns", fit.undetected)):
        if len(columns):
            yield Notice(kind, about_columns(table, columns))
    if len(constant := stage.columns[fit.decomposition.lengths == 0]):
        yield Notice(
            "constant_columns", about_columns(table, constant) | {"kept": len(fit.kept) == len(stage.columns)}
        )


def _about_rows(fit: Fit, recipe: Recipe) -> Iterator[Notice]:
    table, faults, active = fit.learner.table, fit.prepared.stage.faults, fit.learner.active
    kinds = {
        "empty_rows": active & (faults == Status.EMPTY),
        "dropped_rows": active & (faults == Status.INCOMPLETE),
        "unscored_rows": ~active & (faults > 0) & (faults != Status.BLANK),
    }
    for kind, marked in kinds.items():
        if len(rows := np.flatnonzero(marked)):
            yield Notice(kind, about_rows(table, recipe.roles, rows) | {"of": int(active.sum())})


def _about_cells(fit: Fit, recipe: Recipe) -> Iterator[Notice]:
    table, stage, pipeline = fit.learner.table, fit.prepared.stage, fit.prepared.pipeline
    used = fit.learner.columns[pipeline.used]
    for kind, cells in (("non_detects", stage.non_detects), ("above_limit", stage.above_limit)):
        if len(columns := cells.columns[np.isin(cells.columns, used) & stage.usable[cells.rows]]):
            what = {"cells": len(columns), "policy": recipe.non_detects, "blanks": recipe.blanks == "absent"}
            stated = stated_limits(table, used, Kind.BELOW)
            what["unstated_limit"] = bool(
                np.count_nonzero(stated.values[stage.usable[stated.rows]] > -np.inf) < len(columns)
            )
            yield Notice(kind, about_columns(table, np.unique(columns)) | what)
    if len(filled := stage.filled) and pipeline.imputer:
        where = about_columns(table, np.flatnonzero(np.bincount(filled.columns)))
        rows = int(np.count_nonzero(np.diff(filled.rows))) + 1
        yield Notice(
            "filled_cells",
            where
            | {
                "cells": len(filled),
                "rows": rows,
                "rank": pipeline.imputer.rank,
                "log_ratios": pipeline.imputer.log_ratios,
            },
        )
    if not fit.prepared.settled:
        yield Notice("filling_unsettled")
