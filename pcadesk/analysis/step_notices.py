"""What each pre-treatment did, and how many variables it removed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcadesk.data.roles import Roles
from pcadesk.fitting.fit import Fit
from pcadesk.notices import Notice
from pcadesk.prepare.learning import standing
from pcadesk.prepare.problems import about_columns
from pcadesk.prepare.stage import Status
from pcadesk.prepare.treatments import adjust


@dataclass(frozen=True)
class Outcome:
    removed: int  # variables
    notices: list[Notice]


def outcomes(fit: Fit, roles: Roles) -> list[Outcome]:
    """One for each step."""
    table, pipeline = fit.learner.table, fit.prepared.pipeline
    columns, found = fit.learner.columns[pipeline.used], []
    for step in pipeline.steps:
        removed = np.setdiff1d(columns, step.kept(columns), assume_unique=True)
        notices = [*step.treatment.notices(step.state, about_columns(table, removed) | {"of": len(columns)})]
        if step.treatment is adjust.TREATMENT:
            notices += adjust.confounded_groups(step.state, table, roles, fit.fitted)
        found.append(Outcome(len(removed), notices))
        columns = step.kept(columns)
    return found


def step_notices(fit: Fit, roles: Roles) -> list[Notice]:
    return [notice for outcome in outcomes(fit, roles) for notice in outcome.notices]


def control_notices(fit: Fit) -> Iterator[Notice]:
    if fit.prepared.pipeline.steps:
        counts = np.bincount(standing(fit.learner.table, fit.learner.recipe), minlength=len(Status))
        if counts[Status.QC] or counts[Status.BLANK]:
            yield Notice("control_rows", {"qcs": int(counts[Status.QC]), "blanks": int(counts[Status.BLANK])})
