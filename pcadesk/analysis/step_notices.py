"""What each pre-treatment did, and how many variables it removed."""

from collections.abc import Iterator

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.data.roles import Roles
from pcadesk.fitting.fit import Fit
from pcadesk.notices import Notice
from pcadesk.prepare.learning import standing
from pcadesk.prepare.problems import about_columns
from pcadesk.prepare.stage import Status
from pcadesk.prepare.treatments import adjust


def removed_columns(fit: Fit) -> Iterator[Ints]:
    """For each step, the positions in the table of the variables that it removed."""
    pipeline = fit.prepared.pipeline
    columns = fit.learner.columns[pipeline.used]
    for step in pipeline.steps:
        yield np.setdiff1d(columns, step.kept(columns), assume_unique=True)
        columns = step.kept(columns)


def step_notices(fit: Fit, roles: Roles) -> Iterator[Notice]:
    table, pipeline = fit.learner.table, fit.prepared.pipeline
    width = len(pipeline.used)
    for step, removed in zip(pipeline.steps, removed_columns(fit), strict=True):
        yield from step.treatment.notices(step.state, about_columns(table, removed) | {"of": width})
        if step.treatment is adjust.TREATMENT:
            yield from adjust.confounded_groups(step.state, table, roles, fit.fitted)
        width -= len(removed)


def control_notices(fit: Fit) -> Iterator[Notice]:
    if fit.prepared.pipeline.steps:
        counts = np.bincount(standing(fit.learner.table, fit.learner.recipe), minlength=len(Status))
        if counts[Status.QC] or counts[Status.BLANK]:
            yield Notice("control_rows", {"qcs": int(counts[Status.QC]), "blanks": int(counts[Status.BLANK])})
