"""Adds to a fit what only new rows need, which makes it a Model."""

from pcadesk.analysis.constants import Constants
from pcadesk.analysis.model import Calibration, Model
from pcadesk.base.arrays import Mask
from pcadesk.base.progress import silent
from pcadesk.fitting.basis import Basis
from pcadesk.fitting.fit import Fit
from pcadesk.prepare.categories.coding import CodedPipeline
from pcadesk.prepare.categories.learning import for_new_rows
from pcadesk.prepare.pipeline import Pipeline
from pcadesk.statistics.outliers.new_rows import left_out_q
from pcadesk.statistics.outliers.unmodelled import LeftOut


def model_of(fit: Fit, basis: Basis, good: Mask) -> Model:
    """`good` marks the fitted rows that new ones should be like."""
    pipeline = fit.cache.get("pipeline", lambda: _for_new_rows(fit))
    constants = fit.cache.get("constants", lambda: Constants.of(fit))
    if not fit.is_plain:
        return Model(pipeline, basis, Calibration(None, constants, LeftOut.of(fit, basis)))
    return Model(pipeline, basis, Calibration(left_out_q(fit, basis, good), constants))


def _for_new_rows(fit: Fit) -> Pipeline:
    pipeline = fit.prepared.pipeline
    if fit.coded and isinstance(pipeline, CodedPipeline):
        return for_new_rows(fit.learner, pipeline, fit.coded, fit.fitted)
    return fit.learner.for_new_rows(pipeline, fit.fitted, silent)
