"""The figures of several panels that the user has put together. They are a view of the Project."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec

from pcadesk.project.project import Change, Project
from pcadesk.project.report import Part

FIGURES_VIEW = "figures"
PANELS = "panels"  # the id of a report's plot whose settings are a Composition


class Composition(msgspec.Struct, frozen=True, omit_defaults=True):
    """It holds no numbers, so it follows the data. Sizes are as on a Paper."""

    panels: list[Part] = []
    columns: Annotated[int, msgspec.Meta(ge=1)] | None = None  # None suits the number of panels
    letters: Literal["upper", "lower"] = "upper"
    titles: bool = True
    style: dict[str, Any] = {}  # for all its panels, over what each has
    width: Annotated[float, msgspec.Meta(gt=0)] = 183.0
    height: float | None = None  # None suits the panels
    font_size: float = 8.0


def read_composition(saved: Any) -> Composition:
    """One that cannot be read, as in a file edited by hand, is empty."""
    with suppress(msgspec.ValidationError):
        return msgspec.convert(saved, Composition)
    return Composition()


def saved_figures(project: Project) -> list[Composition]:
    saved = project.views.get(FIGURES_VIEW, {}).get("figures")
    return list(map(read_composition, saved)) if isinstance(saved, list) else []


def current_figure(project: Project) -> int:
    """The position of the one last worked on, which a plot is added to."""
    at = project.views.get(FIGURES_VIEW, {}).get("current")
    return at if type(at) is int and 0 <= at < len(saved_figures(project)) else 0


def set_figures(figures: Sequence[Composition], current: int) -> Change:
    """A figure without panels is dropped."""
    kept = [figure for figure in figures if figure.panels]
    at = min(sum(bool(figure.panels) for figure in figures[:current]), max(len(kept) - 1, 0))
    saved = msgspec.to_builtins(kept) or None
    return lambda project: project.with_view(FIGURES_VIEW, figures=saved, current=at or None)


def as_part(figure: Composition) -> Part:
    """For the report, which keeps the panels that it has now."""
    return Part("plot", PANELS, settings=msgspec.to_builtins(figure), added=True)
