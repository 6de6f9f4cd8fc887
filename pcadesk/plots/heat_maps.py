"""Heat maps of the loadings and of the correlations between variables."""

from dataclasses import replace

import numpy as np

from pcadesk.analysis.covariance import correlation
from pcadesk.analysis.result import Result
from pcadesk.arrays import Floats, Ints
from pcadesk.options import Option
from pcadesk.plots.axes import is_spectral, named_axis
from pcadesk.plots.figure import Axis, ColourBar, Figure, HeatMap, Ids, Labels
from pcadesk.plots.plot import Plot, Scene, Settings
from pcadesk.plots.variable_bars import cut_note, strongest

_MOST_VARIABLES = 600
_MOST_WRITTEN = 400  # cells
_OPTIONS = (
    Option(
        "sorted",
        "Group related variables",
        "flag",
        True,
        "Sorts them by the component that each loads on most.",
    ),
    Option("numbers", "Write the values", "flag", True, "Where there is room for them."),
)


def _loadings(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    variables, note = _variables(result, settings)
    values = result.shown.loadings[variables, : max(result.k, 2)]
    axis = replace(named_axis(result.shown.names[: values.shape[1]]), slanted=False)
    return _map(
        result, settings, "Loadings", "Loading", values, float(np.abs(values).max()), variables, axis, note
    )


def _correlations(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    variables, note = _variables(result, settings)
    values = correlation(result, tuple(variables.tolist()), scene.progress)
    axis = named_axis([result.variable_names[variable] for variable in variables])
    return _map(result, settings, "Correlations", "r", values, 1.0, variables, axis, note)


def _variables(result: Result, settings: Settings) -> tuple[Ints, str]:
    total, loadings = len(result.variable_ids), result.shown.correlations[:, : result.k]
    if is_spectral(result):
        spread = np.unique(np.linspace(0, total - 1, _MOST_VARIABLES).round().astype(int))
        return spread, f"{len(spread)} evenly spaced variables of {total:,}." * (len(spread) < total)
    chosen = np.sort(strongest((loadings**2).sum(axis=1), _MOST_VARIABLES))
    if settings["sorted"]:
        main = np.abs(loadings[chosen]).argmax(axis=1)
        chosen = chosen[np.lexsort((-loadings[chosen, main], main))]
    return chosen, cut_note(len(chosen), total)


def _map(
    result: Result,
    settings: Settings,
    title: str,
    unit: str,
    values: Floats,
    reach: float,
    variables: Ints,
    across: Axis,
    note: str,
) -> Figure:
    span = (-reach, reach)
    cells = HeatMap(values, "diverging", span, Ids("columns", result.variable_ids[variables]))
    written = settings["numbers"] and values.size <= _MOST_WRITTEN
    down = named_axis([result.variable_names[variable] for variable in variables], downward=True)
    marks = (cells, _written(values, reach)) if written else (cells,)
    return Figure(title, across, down, marks, colour_bar=ColourBar(unit, "diverging", span), caption=note)


def _written(values: Floats, reach: float) -> Labels:
    y, x = np.nonzero(~np.isnan(values))
    places = max(2 - int(np.ceil(np.log10(reach or 1.0))), 0)
    texts = tuple(f"{round(value, places) + 0.0:.{places}f}".replace("-", "−") for value in values[y, x])
    colours = tuple("#ffffff" if abs(value) > 0.78 * reach else "#1f2429" for value in values[y, x])
    return Labels(x.astype(float), y.astype(float), texts, colours, "cell", scale=0.75)


LOADINGS = Plot(
    "loadings_map",
    "Heat map of loadings",
    "Every variable against every kept component.",
    _loadings,
    _OPTIONS,
)
CORRELATIONS = Plot(
    "correlations",
    "Heat map of correlations",
    "How each pair of variables is correlated.",
    _correlations,
    _OPTIONS,
)
