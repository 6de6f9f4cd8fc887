"""The Model: all that a fit learned and no table, and its form in a project file."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from pcadesk.analysis.constants import Constants
from pcadesk.base.errors import PcadeskError
from pcadesk.methods.basis import Basis
from pcadesk.methods.conventions import CONVENTIONS
from pcadesk.prepare.censoring import Censoring
from pcadesk.prepare.imputer import Imputer
from pcadesk.prepare.pipeline import Pipeline
from pcadesk.prepare.stage import FittedStep
from pcadesk.recipe import SETTINGS
from pcadesk.statistics.kept_components import KeptComponents
from pcadesk.statistics.power_normal import PowerNormal


@dataclass(frozen=True, eq=False)
class Calibration:
    """What new rows are judged by."""

    left_out_q: PowerNormal | None  # of rows that were left out of the fit in turn
    constants: Constants


@dataclass(frozen=True, eq=False)
class Model:
    pipeline: Pipeline
    basis: Basis
    calibration: Calibration | None  # a saved model may lack it; it is then learned from the table
    kept: KeptComponents | None = None  # why it keeps k components; None leaves that to the Recipe's rule

    def to_plain(self) -> dict[str, Any]:
        """Nested dicts and lists of JSON values and arrays."""
        return {key: value for key, value in _plain(self).items() if key != "kept"}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Model":
        try:
            pipeline, basis = _pipeline(**plain["pipeline"]), Basis(**plain["basis"])
            _check_basis(basis, _checked_width(pipeline))
            calibration = plain["calibration"] and _calibration(len(pipeline.names), **plain["calibration"])
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise PcadeskError(f"The saved model is damaged: {error}.") from error
        return cls(pipeline, basis, calibration)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _pipeline(
    names: Any, used: Any, censoring: Any, before: Any, drop: Any, imputer: Any, after: Any
) -> Pipeline:
    first, last = (tuple(FittedStep(**step) for step in steps) for steps in (before, after))
    return Pipeline(
        tuple(names),
        used,
        _censoring(**censoring),
        first,
        drop,
        Imputer(**imputer) if imputer else None,
        last,
    )


def _censoring(floors: Any, ceilings: Any, **settings: Any) -> Censoring:
    return Censoring(floors=floors, ceilings=floors * np.nan if ceilings is None else ceilings, **settings)


def _calibration(width: int, left_out_q: Any, constants: Any) -> Calibration:
    found = Calibration(left_out_q and PowerNormal(**left_out_q), Constants(**constants))
    places = found.constants.places
    if q := found.left_out_q:
        _check_array("left_out_q", np.array([q.power, q.unit, q.mean, q.deviation], float), (4,))
        _require(abs(q.power) <= 1 and q.unit > 0 and type(q.count) is int and q.count > 1, "left_out_q")
    _check_array("constants", np.array([found.constants.low, found.constants.high]), (2, len(places)))
    if places.size:
        _check_places("constants", places, width)
    return found


def _checked_width(pipeline: Pipeline) -> int:
    """How many columns the pipeline gives, found by running a row through each step."""
    _require(all(isinstance(name, str) for name in pipeline.names), "names")
    _require(isinstance(pipeline.drop, bool), "drop")
    _check_places("used", pipeline.used, len(pipeline.names))
    width, censoring = len(pipeline.used), pipeline.censoring
    for name in ("non_detects", "above_limit", "nd", "blanks"):
        _require(getattr(censoring, name) in SETTINGS[name].choices, name)
    _check_array("floors", np.array([censoring.floors, censoring.ceilings]), (2, width), finite=False)
    width = _checked_steps(pipeline.before, width)
    _require(pipeline.drop or pipeline.imputer is not None, "imputer")
    if imputer := pipeline.imputer:
        _check_array("imputer", np.array([imputer.centre, imputer.scale]), (2, width))
        _require(imputer.zero is None or (type(imputer.zero) is float and 0 <= imputer.zero < np.inf), "zero")
        _check_array("floors", imputer.floors, (width,), finite=False)
        _check_array("directions", imputer.directions, (width, imputer.rank))
        _require((imputer.scale > 0).all() and (np.abs(imputer.directions) <= 1).all(), "imputer")
        _require(not imputer.rank or np.linalg.norm(imputer.predictors(), 2) < 1, "directions")
    return _checked_steps(pipeline.after, width)


def _checked_steps(steps: tuple[FittedStep, ...], width: int) -> int:
    for step in steps:
        for option in step.treatment.options:
            _require(option.parse(step.state[option.name]) == step.state[option.name], option.name)
        if "columns" in step.state:
            _check_places("columns", step.state["columns"], width)
        row, width = np.arange(1.0, width + 1)[None], len(step.kept(np.arange(width)))
        _require(step.apply(row).shape == (1, width), step.id)
    return width


def _check_basis(basis: Basis, width: int) -> None:
    _check_places("kept", basis.kept, width)
    _require(basis.convention in CONVENTIONS, "convention")
    _require(all(type(number) is int for number in (basis.count, basis.rank, basis.k)), "counts")
    variables = len(basis.kept)
    _require(1 <= basis.k <= basis.n_computed <= basis.rank <= min(basis.count - 1, variables), "counts")
    for name in ("centre", "scale", "spreads"):
        _check_array(name, getattr(basis, name), (variables,))
    _check_array("eigenvectors", basis.eigenvectors, (variables, basis.n_computed))
    _check_array("eigenvalues", basis.eigenvalues, (max(len(basis.eigenvalues), basis.n_computed),))
    _require(
        (basis.eigenvalues[: basis.rank] > 0).all() and len(basis.eigenvalues) <= variables, "eigenvalues"
    )
    _require((basis.scale > 0).all() and (basis.spreads >= 0).all() and basis.spreads.any(), "scale")
    _require((np.abs(basis.eigenvectors) < 1.001).all(), "eigenvectors")
    if basis.rotation is not None:
        _check_array("rotation", basis.rotation, (basis.k, basis.k))
        _require(np.linalg.cond(basis.rotation) < 1e8, "rotation")


def _check_array(name: str, array: Any, shape: tuple[int, ...], finite: bool = True) -> None:
    unfit = ~np.isfinite(array) if finite else np.isinf(array)
    _require(array.shape == shape and array.dtype == float and not unfit.any(), name)


def _check_places(name: str, places: Any, stop: int) -> None:
    rising = places.ndim == 1 and places.dtype.kind == "i" and len(places) and (np.diff(places) > 0).all()
    _require(rising and places[0] >= 0 and places[-1] < stop, name)


def _require(condition: Any, name: str) -> None:
    if not condition:
        raise ValueError(f"“{name}” does not fit the rest of it")
