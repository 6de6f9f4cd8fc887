"""How each variable enters one component: loadings, contributions and cos²."""

from dataclasses import replace

from pcadesk.figure.marks import Bars, Figure, ReferenceLine
from pcadesk.plots.parts import printing
from pcadesk.plots.parts.axes import COMPONENT, chosen, component_label
from pcadesk.plots.parts.plot import NOTHING, Plot, Scene, Settings
from pcadesk.plots.parts.variable_bars import BAR_OPTIONS, BARS_MOVE_AXES, captioned, per_variable
from pcadesk.plots.spectrum import INTERVALS

_OPTIONS = (COMPONENT, *BAR_OPTIONS)


def _loadings(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    (component,) = chosen(result, settings, "component")
    name, values = result.components.names[component], result.components.loadings[:, component]
    is_rotated = result.basis.rotation is not None and component < result.k
    label = f"Loading on {name} ({'rotated' if is_rotated else 'eigenvector × √eigenvalue'})"
    if not (settings["intervals"] and result.has_scores):
        return per_variable(result, settings, "Loadings", label, values)
    low, high = result.bootstrap(scene.progress).loadings[:, :, component]
    figure = per_variable(result, settings, "Loadings", label, values, (low, high))
    return captioned(figure, "With 95% bootstrap intervals.")


def _contributions(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    (component,) = chosen(result, settings, "component")
    values = result.components.contributions[:, component]
    label = f"Contribution to {result.components.names[component]} (%)"
    figure = per_variable(result, settings, "Contributions", label, values)
    even = ReferenceLine(100 / len(values), isinstance(figure.marks[0], Bars), "second", 0.9, "dashed")
    return captioned(
        replace(figure, marks=(*figure.marks, even)), "Dashed: an equal share for every variable."
    )


def _cos2(scene: Scene, settings: Settings) -> Figure:
    result = scene.result
    (component,) = chosen(result, settings, "component")
    label = f"cos² on {component_label(result, component)}"
    return per_variable(
        result, settings, "Quality of representation", label, result.components.cos2[:, component]
    )


LOADINGS = Plot(
    "loadings",
    "Loadings",
    "How strongly each variable enters a component. Opposite signs pull in opposite directions.",
    _loadings,
    (COMPONENT, INTERVALS, *BAR_OPTIONS),
    moves_axes=BARS_MOVE_AXES,
    needs=NOTHING,
    section="Variables",
    printed=printing.for_each_component,
)
CONTRIBUTIONS = Plot(
    "contributions",
    "Contributions",
    "Each variable's part in a component, in per cent.",
    _contributions,
    _OPTIONS,
    moves_axes=BARS_MOVE_AXES,
    needs=NOTHING,
)
COS2 = Plot(
    "cos2",
    "cos²",
    "The share of each variable's variance that a component shows.",
    _cos2,
    _OPTIONS,
    moves_axes=BARS_MOVE_AXES,
    needs=NOTHING,
)
