"""Checks that the parts of a loaded Model fit each other, before any row goes through it."""

# Nothing here is shown.
# What is wrong with a file is only quoted in English, as a technical detail.

import numpy as np

from pcadesk.analysis.model import Calibration, Model
from pcadesk.base.arrays import Floats, Ints
from pcadesk.fitting.basis import Basis
from pcadesk.fitting.conventions import CONVENTIONS
from pcadesk.prepare.categories.coding import CodedPipeline, Coding
from pcadesk.prepare.imputer import Imputer
from pcadesk.prepare.pipeline import Pipeline
from pcadesk.prepare.stage import FittedStep
from pcadesk.project.archive.container import Damage, require
from pcadesk.recipe import SETTINGS


def check_model(model: Model) -> None:
    try:
        pipeline, width = model.pipeline, _checked_width(model.pipeline) if model.pipeline.names else 0
        if isinstance(pipeline, CodedPipeline):
            width = _checked_coding(pipeline.coding, width)
            _require(pipeline.drop or pipeline.coding.imputer or not model.calibration, "coding")
        _check_basis(model.basis, width)
        if model.calibration:  # without one, the imputer too is learned when new rows first need it
            _require(pipeline.drop or pipeline.imputer or not pipeline.names, "imputer")
            _check_calibration(model.calibration, len(model.pipeline.names))
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:  # from arrays of the wrong shape
        raise Damage("the arrays of the model do not fit each other") from error
    _require(not model.kept or min(model.kept.count, model.basis.rank) == model.basis.k, "kept")


def _check_calibration(calibration: Calibration, width: int) -> None:
    if q := calibration.left_out_q:
        _check_array("left_out_q", np.array([q.power, q.unit, q.mean, q.deviation]), (4,))
        _require(abs(q.power) <= 1 and q.unit > 0 and q.count > 1 and 0 < q.independent <= 1, "left_out_q")
    if left_out := calibration.left_out:
        _check_array("left_out", np.array([left_out.t2, left_out.q]), (2, len(left_out.t2)))
    constants = calibration.constants
    _check_array("constants", np.array([constants.low, constants.high]), (2, len(constants.places)))
    if constants.places.size:
        _check_places("constants", constants.places, width)


def _checked_width(pipeline: Pipeline) -> int:
    """How many columns the pipeline gives, found by running a row through each step."""
    _check_places("used", pipeline.used, len(pipeline.names))
    width, censoring = len(pipeline.used), pipeline.censoring
    for name in ("non_detects", "above_limit", "nd", "blanks"):
        _require(getattr(censoring, name) in SETTINGS[name].choices, name)
    _check_array("floors", np.array([censoring.floors, censoring.ceilings]), (2, width), finite=False)
    width = _checked_steps(pipeline.before, width)
    _check_imputer(pipeline.imputer, width)
    return _checked_steps(pipeline.after, width)


def _checked_coding(coding: Coding, numbers: int) -> int:
    distinct = all(0 < len(set(levels) - {""}) == len(levels) for levels in coding.levels)
    _require(distinct and 0 < len(coding.names) == len(coding.levels), "coding")
    width = numbers + int(coding.sizes.sum())
    _check_imputer(coding.imputer, width)
    return width


def _check_imputer(imputer: Imputer | None, width: int) -> None:
    if imputer:
        _check_array("imputer", np.array([imputer.centre, imputer.scale]), (2, width))
        _require(imputer.zero is None or 0 <= imputer.zero < np.inf, "zero")
        _check_array("floors", imputer.floors, (width,), finite=False)
        _check_array("directions", imputer.directions, (width, imputer.rank))
        _require((imputer.scale > 0).all() and (np.abs(imputer.directions) <= 1).all(), "imputer")
        _require(not imputer.rank or np.linalg.norm(imputer.predictors(), 2) < 1, "directions")


def _checked_steps(steps: tuple[FittedStep, ...], width: int) -> int:
    for step in steps:
        if "columns" in step.state:
            _check_places("columns", step.state["columns"], width)
        row, width = np.arange(1.0, width + 1)[None], len(step.kept(np.arange(width)))
        _require(step.on_example().apply(row).shape == (1, width), step.id)
    return width


def _check_basis(basis: Basis, width: int) -> None:
    _check_places("kept", basis.kept, width)
    _require(basis.convention in CONVENTIONS, "convention")
    variables = len(basis.kept)
    _require(2 * basis.categories <= variables, "categories")
    _require(1 <= basis.k <= basis.n_computed <= basis.rank <= min(basis.count - 1, variables), "counts")
    for name in ("centre", "scale", "spreads"):
        _check_array(name, getattr(basis, name), (variables,))
    _check_array("eigenvectors", basis.eigenvectors, (variables, basis.n_computed))
    _check_array("eigenvalues", basis.eigenvalues, (max(len(basis.eigenvalues), basis.n_computed),))
    _require(
        (basis.eigenvalues[: basis.rank] > 0).all() and len(basis.eigenvalues) <= variables, "eigenvalues"
    )
    _require(basis.scale.all() and (basis.spreads >= 0).all() and basis.spreads.any(), "scale")
    _require((np.abs(basis.eigenvectors) < 1.001).all(), "eigenvectors")
    if basis.rotation is not None:
        _check_array("rotation", basis.rotation, (basis.k, basis.k))
        _require(np.linalg.cond(basis.rotation) < 1e8, "rotation")


def _check_array(name: str, array: Floats, shape: tuple[int, ...], finite: bool = True) -> None:
    unfit = ~np.isfinite(array) if finite else np.isinf(array)
    _require(array.shape == shape and not unfit.any(), name)


def _check_places(name: str, places: Ints, stop: int) -> None:
    rising = places.ndim == 1 and places.dtype.kind == "i" and len(places) and (np.diff(places) > 0).all()
    _require(rising and places[0] >= 0 and places[-1] < stop, name)


def _require(condition: object, name: str) -> None:
    require(condition, f"“{name}” does not fit the rest of the model")
