"""What the methods paragraph says of the cells that held no plain number."""

from dataclasses import replace

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.arrays import Ints, Mask
from pcadesk.base.words import counted, percent, quoted, sentences
from pcadesk.data.categorical import Kind
from pcadesk.notices.fitting import STAND_INS
from pcadesk.prepare.censoring import stated_limits, with_cell_text


def censored_cells(result: Result) -> str:
    return sentences(_readings(result), _non_detects(result), _above_limit(result))


def estimated_cells(result: Result) -> str:
    gaps, pipeline = result.filled.estimated, result.fit.prepared.pipeline
    if not (gaps.any() and pipeline.imputer):
        return ""
    cells = np.count_nonzero(result.fit.prepared.stage.usable) * len(replace(pipeline, after=()).outputs)
    share = np.count_nonzero(gaps) / cells
    amount = f"{_amount(result, gaps)}; {percent(share) if share >= 0.001 else 'under 0.1%'} of the data"
    scale = ", as log-ratios," if pipeline.imputer.log_ratios else ""
    return f"Missing values ({amount}) were{scale} {_imputation(result)}."


def _imputation(result: Result) -> str:
    if result.missing_rank is None:
        return "replaced by the mean of their variable"
    chosen = "" if result.recipe.missing_rank else ", a number chosen by cross-validation"
    return f"imputed by regularised iterative PCA with {counted(result.missing_rank, 'component')}{chosen}"


def _readings(result: Result) -> str:
    """How the cells were understood that could mean more than one thing."""
    recipe = result.recipe
    codes, ambiguous = _texts(result, Kind.CODE), _texts(result, Kind.AMBIGUOUS)
    meaning = "missing" if recipe.nd == "missing" else "below the detection limit"
    return sentences(
        f"Cells that hold {quoted(codes)} were taken as missing." if codes else "",
        f"Cells that hold {quoted(ambiguous)} were taken as {meaning}." if ambiguous else "",
        "Blank cells were taken as below the detection limit." if recipe.blanks == "absent" else "",
    )


def _non_detects(result: Result) -> str:
    recipe, cells = result.recipe, result.filled.non_detect
    if recipe.non_detects == "missing":
        kinds = [Kind.BELOW] if recipe.nd == "missing" else [Kind.BELOW, Kind.AMBIGUOUS]
        has_any = recipe.blanks == "absent" or _texts(result, *kinds)
        return "Values below the detection limit were treated as missing." if has_any else ""
    if not cells.any():
        return ""
    stand_in = STAND_INS[recipe.non_detects]
    if recipe.non_detects != "zero" and _lack_limits(result, cells, Kind.BELOW):
        stand_in += (
            " (where none was stated, the variable’s smallest value other than zero stood for the limit)"
        )
    return f"Values below the detection limit ({_amount(result, cells)}) were replaced by {stand_in}."


def _above_limit(result: Result) -> str:
    cells = result.filled.above_limit
    if result.recipe.above_limit == "missing" and _texts(result, Kind.ABOVE):
        return "Values above the measuring range were treated as missing."
    if not cells.any():
        return ""
    stand_in = "the upper limit"
    if _lack_limits(result, cells, Kind.ABOVE):
        stand_in += " (where none was stated, by the variable’s maximum)"
    return f"Values above the measuring range ({_amount(result, cells)}) were replaced by {stand_in}."


def _amount(result: Result, cells: Mask) -> str:
    """Of some of the filled cells. Every count in a report is of all the rows that have scores."""
    outside = np.count_nonzero(cells & ~result.fitted[result.filled.rows])
    return f"n = {np.count_nonzero(cells):,}" + (f", with {outside:,} outside the fit" if outside else "")


def _lack_limits(result: Result, cells: Mask, kind: Kind) -> bool:
    """Whether some of these filled cells state no limit of their own."""
    stated = stated_limits(result.table, _columns(result), kind)
    counts = ~np.isnan(stated.values) & result.fit.prepared.stage.usable[stated.rows]
    return bool(counts.sum() < cells.sum())


def _texts(result: Result, *kinds: Kind) -> list[str]:
    """The different texts of such cells among the variables."""
    found = (cells.of_kind(*kinds).texts for _, cells in with_cell_text(result.table, _columns(result)))
    return sorted({texts.levels[code] for texts in found for code in np.unique(texts.codes).tolist()})


def _columns(result: Result) -> Ints:
    return result.fit.learner.columns[result.fit.prepared.pipeline.used]
