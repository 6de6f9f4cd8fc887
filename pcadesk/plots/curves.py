"""The rows as curves over the variables, and one row against its reconstruction."""

from dataclasses import replace

import numpy as np

from pcadesk.analysis.matrix import drawn
from pcadesk.analysis.result import Result
from pcadesk.options import Option
from pcadesk.plots.axes import is_spectral, variable_axis
from pcadesk.plots.drivers import scored_rows, subject_of
from pcadesk.plots.figure import Axis, Curves, Entry, Figure, Ids, Line, Rule
from pcadesk.plots.frame import spanning
from pcadesk.plots.looks import COLOUR, looks_of
from pcadesk.plots.plot import Plot, Scene, Settings
from pcadesk.words import counted, sentences

_STAGES = {"raw": "As in the table", "treated": "Pre-treated", "scaled": "Centred and scaled"}
_MOST_CURVES, _MOST_VALUES = 300, 1_000_000


def draw(scene: Scene, settings: Settings) -> Figure:
    result, looks = scene.result, looks_of(scene, settings)
    stage = _usual_stage(result) if settings["stage"] == "auto" else settings["stage"]
    (x, axis), every = variable_axis(result), np.flatnonzero(looks.drawn & ~np.isnan(result.plain[:, 0]))
    most = min(_MOST_CURVES, _MOST_VALUES // len(x) + 5)
    rows = drawn(every, most)
    if len(rows) < len(every):
        rows = np.union1d(rows, drawn(scored_rows(scene, scene.rows), most // 3))
    rows = np.random.default_rng(0).permutation(rows)  # or the last group would hide the others
    values = {"raw": result.raw, "treated": result.treated, "scaled": result.scaled}[stage](rows)
    values = np.where(np.isinf(values), np.nan, values)
    colours = tuple(looks.symbols[symbol].colour for symbol in looks.symbol_of[rows])
    legend = [
        replace(entry, symbol=None, line=(entry.symbol.colour, "solid")) if entry.symbol else entry
        for entry in looks.legend
    ]
    return Figure(
        "Rows as curves",
        axis,
        Axis(_value_label(result, stage), spanning(values)),
        (
            Curves(
                x,
                values,
                colours,
                opacity=0.8 if len(rows) < 80 else 0.45,
                ids=Ids("rows", result.table.row_ids[rows]),
            ),
        ),
        tuple(entry for entry in legend if entry.text != "Supplementary" or entry.group),
        looks.colour_bar,
        caption=f"A random {len(rows):,} of {counted(len(every), 'row')}, with any that are selected."
        * (len(rows) < len(every)),
    )


def _reconstruction(scene: Scene, settings: Settings) -> Figure:
    result, subject = scene.result, subject_of(scene)
    rows, note = subject.rows, subject.note
    row, (x, axis) = rows[:1], variable_axis(result)
    name = result.recipe.roles.row_label(result.table, int(row[0]))
    if is_spectral(result):
        modelled = result.reconstruct(row)[0]
        measured, stage = modelled + result.residuals(row)[0], "raw" if result.invertible else "treated"
    else:
        measured, modelled, stage = (
            result.scaled(row)[0],
            result.eigenvectors @ result.plain[row[0], : result.k],
            "scaled",
        )
    lines = (
        Line(x, measured, "accent", 1.3, ids=Ids("columns", result.variable_ids)),
        Line(x, modelled, "second", 1.1, "dashed"),
    )
    return Figure(
        f"{name} and its reconstruction",
        axis,
        Axis(_value_label(result, stage), spanning(measured, modelled)),
        (Rule(0, colour="faint"), *lines),
        (
            Entry(name, line=("accent", "solid")),
            Entry(f"From {result.k} PC{'s' * (result.k > 1)}", line=("second", "dashed")),
        ),
        caption=sentences(note, f"The first of {counted(len(rows), 'selected row')}." * (len(rows) > 1)),
        row_id=int(result.table.row_ids[row[0]]),
    )


def _usual_stage(result: Result) -> str:
    """Variables in different units can share an axis only once they are scaled."""
    return "treated" if is_spectral(result) else "scaled"


def _value_label(result: Result, stage: str) -> str:
    if stage == "scaled":
        return {"standardize": "Standardised value", "center": "Centred value"}.get(
            result.recipe.scale, "Scaled value"
        )
    return "Pre-treated value" if stage == "treated" and result.recipe.treatments else "Value"


PLOT = Plot(
    "curves",
    "Rows as curves",
    "Each row as a line over the variables, before or after its pre-treatment.",
    draw,
    (
        Option(
            "stage",
            "Values",
            "choice",
            "auto",
            "Which values are drawn.",
            {"auto": "Automatic", **_STAGES},
            common=True,
        ),
        replace(COLOUR, common=False),
    ),
    follows_selection=True,
    moves_axes=("stage",),
)
RECONSTRUCTION = Plot(
    "reconstruction",
    "Reconstruction",
    "The selected row, and what the kept components make of it. The gap between them is its Q.",
    _reconstruction,
    follows_selection=True,
)
