"""Adds to a fit what only new rows need, which makes it a Model."""

from pcadesk.analysis.constants import Constants
from pcadesk.analysis.model import Calibration, Model
from pcadesk.base.arrays import Mask
from pcadesk.base.progress import silent
from pcadesk.fitting.basis import Basis
from pcadesk.fitting.fit import Fit
from pcadesk.statistics.outliers.new_rows import left_out_q


def model_of(fit: Fit, basis: Basis, good: Mask) -> Model:
    """`good` marks the fitted rows that new ones should be like."""
    pipeline = fit.cache.get(
        "pipeline", lambda: fit.learner.for_new_rows(fit.prepared.pipeline, fit.fitted, silent)
    )
    constants = fit.cache.get("constants", lambda: Constants.of(fit))
    return Model(pipeline, basis, Calibration(left_out_q(fit, basis, good), constants))
