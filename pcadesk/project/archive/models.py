"""A Model as an entry of a project file, and back."""
# ruff: noqa: RUF012 (msgspec copies a default that is empty)

import numpy as np
from msgspec.structs import astuple

from pcadesk.analysis.constants import Constants
from pcadesk.analysis.model import Calibration, Model
from pcadesk.fitting.basis import Basis
from pcadesk.prepare.categories.coding import CodedPipeline, Coding, with_coding
from pcadesk.prepare.censoring import Censoring
from pcadesk.prepare.imputer import Imputer
from pcadesk.prepare.pipeline import Pipeline
from pcadesk.prepare.stage import FittedStep
from pcadesk.prepare.treatments import settled
from pcadesk.project.archive.model_checks import check_model
from pcadesk.project.archive.recipes import StepEntry, non_default, step_of
from pcadesk.project.archive.schema import AnyArray, Count, Entry, FloatArray, IntArray, copied
from pcadesk.statistics.outliers.power_normal import PowerNormal
from pcadesk.statistics.outliers.unmodelled import LeftOut
from pcadesk.statistics.retention.kept_components import KeptComponents


class CensoringEntry(Entry):
    non_detects: str
    above_limit: str
    nd: str
    blanks: str
    floors: FloatArray
    ceilings: FloatArray | None = None


class FittedStepEntry(StepEntry):
    learned: dict[str, AnyArray] = {}
    levels: dict[str, tuple[str, ...]] = {}


class ImputerEntry(Entry):
    centre: FloatArray
    scale: FloatArray
    directions: FloatArray
    floors: FloatArray
    zero: float | None = None


class CodingEntry(Entry):
    names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]
    imputer: ImputerEntry | None = None


class PipelineEntry(Entry):
    names: tuple[str, ...]
    used: IntArray
    censoring: CensoringEntry
    before: tuple[FittedStepEntry, ...]
    drop: bool
    imputer: ImputerEntry | None
    after: tuple[FittedStepEntry, ...]
    coding: CodingEntry | None = None


class BasisEntry(Entry):
    convention: str
    count: Count
    kept: IntArray
    centre: FloatArray
    scale: FloatArray
    spreads: FloatArray
    eigenvalues: FloatArray
    rank: Count
    eigenvectors: FloatArray
    k: Count
    rotation: FloatArray | None = None
    categories: Count = 0
    is_weighted: bool = False


class PowerNormalEntry(Entry):
    power: float
    unit: float
    mean: float
    deviation: float
    count: Count
    independent: float = 1.0


class ConstantsEntry(Entry):
    places: IntArray
    low: FloatArray
    high: FloatArray


class LeftOutEntry(Entry):
    t2: FloatArray
    q: FloatArray


class CalibrationEntry(Entry):
    left_out_q: PowerNormalEntry | None
    constants: ConstantsEntry
    left_out: LeftOutEntry | None = None


class KeptEntry(Entry):
    count: Count
    rule: str
    reason: str


class ModelEntry(Entry):
    pipeline: PipelineEntry
    basis: BasisEntry
    calibration: CalibrationEntry | None = None
    kept: KeptEntry | None = None


def model_entry(model: Model) -> ModelEntry:
    return copied(
        model,
        ModelEntry,
        pipeline=_pipeline_entry(model.pipeline),
        basis=copied(model.basis, BasisEntry),
        calibration=model.calibration and _calibration_entry(model.calibration),
        kept=model.kept and KeptEntry(model.kept.count, model.kept.rule, str(model.kept.english_reason)),
    )


def model_of(entry: ModelEntry) -> Model:
    model = Model(
        _pipeline(entry.pipeline),
        copied(entry.basis, Basis),
        _calibration(entry.calibration) if entry.calibration else None,
        KeptComponents(*astuple(entry.kept)) if entry.kept else None,
    )
    check_model(model)
    return model


def _pipeline_entry(pipeline: Pipeline) -> PipelineEntry:
    return copied(
        pipeline,
        PipelineEntry,
        censoring=copied(pipeline.censoring, CensoringEntry),
        before=tuple(map(_step_entry, pipeline.before)),
        imputer=pipeline.imputer and copied(pipeline.imputer, ImputerEntry),
        after=tuple(map(_step_entry, pipeline.after)),
        coding=_coding_entry(pipeline.coding) if isinstance(pipeline, CodedPipeline) else None,
    )


def _pipeline(entry: PipelineEntry) -> Pipeline:
    floors, ceilings = entry.censoring.floors, entry.censoring.ceilings
    pipeline = Pipeline(
        names=entry.names,
        used=entry.used,
        censoring=copied(
            entry.censoring, Censoring, ceilings=floors * np.nan if ceilings is None else ceilings
        ),
        before=tuple(map(_step, entry.before)),
        drop=entry.drop,
        imputer=copied(entry.imputer, Imputer) if entry.imputer else None,
        after=tuple(map(_step, entry.after)),
    )
    return with_coding(pipeline, _coding(entry.coding)) if entry.coding else pipeline


def _coding_entry(coding: Coding) -> CodingEntry:
    return copied(coding, CodingEntry, imputer=coding.imputer and copied(coding.imputer, ImputerEntry))


def _coding(entry: CodingEntry) -> Coding:
    return copied(entry, Coding, imputer=entry.imputer and copied(entry.imputer, Imputer))


def _step_entry(step: FittedStep) -> FittedStepEntry:
    options = step.treatment.options
    names = {option.name for option in options}
    learned = {name: array for name, array in step.state.items() if name not in names}
    levels = learned.pop("levels", {})
    return FittedStepEntry(step.id, non_default(options, step.state), learned, levels)


def _step(entry: FittedStepEntry) -> FittedStep:
    levels = {"levels": entry.levels} if entry.levels else {}
    return FittedStep(entry.id, entry.learned | levels | settled(step_of(entry)))


def _calibration_entry(calibration: Calibration) -> CalibrationEntry:
    q, constants = calibration.left_out_q, copied(calibration.constants, ConstantsEntry)
    return copied(
        calibration,
        CalibrationEntry,
        left_out_q=q and copied(q, PowerNormalEntry),
        constants=constants,
        left_out=calibration.left_out and copied(calibration.left_out, LeftOutEntry),
    )


def _calibration(entry: CalibrationEntry) -> Calibration:
    q = entry.left_out_q
    return Calibration(
        copied(q, PowerNormal) if q else None,
        copied(entry.constants, Constants),
        copied(entry.left_out, LeftOut) if entry.left_out else None,
    )
