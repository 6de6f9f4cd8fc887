"""How many copies of a plot the default report has, and with what settings."""

from typing import Any

from pcadesk.plots.parts.plot import Scene
from pcadesk.results.variable_kinds import are_lines_of_a_picture, are_named, are_pixels

Copies = list[dict[str, Any]]

_MOST_BARS, _MOST_CURVES = 2, 4


def of_samples(scene: Scene, **settings: Any) -> Copies:
    return [] if are_lines_of_a_picture(scene.result) else [settings]


def of_arrows(scene: Scene) -> Copies:
    return [{}] if scene.result.n_computed > 1 and are_named(scene.result) else []


def for_each_component(scene: Scene) -> Copies:
    """Named variables have a table as well. A spectrum has only its curves."""
    result = scene.result
    count = _MOST_BARS if are_named(result) else min(max(result.k, 2), _MOST_CURVES)
    return (
        [] if are_pixels(result) else [{"component": at + 1} for at in range(min(count, result.n_computed))]
    )
