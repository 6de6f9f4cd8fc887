"""The Project: everything that the user has made. It is the unit of both undo and saving."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pcadesk.base.arrays import same
from pcadesk.data.table import Table
from pcadesk.project.edits import Edits
from pcadesk.recipe import Recipe

WINDOW_VIEW = "window"  # the view that holds the id of the tab in front


@dataclass(frozen=True, eq=False)
class Project:
    table: Table
    recipe: Recipe
    new_samples: tuple[Table, ...] = ()
    # The settings of each plot or panel, by its id. JSON values only.
    views: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Left out, it takes the first table for the original. `replace` then carries it through every edit.
    edits: Edits = field(default=None)  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if self.edits is None:
            object.__setattr__(self, "edits", Edits(self.table))

    @property
    def is_edited(self) -> bool:
        """Whether the cells that came from the source file were edited. It may compare whole tables."""
        return self.edits.changes_cells(self.table)

    def with_recipe(self, **changes: Any) -> "Project":
        if all(same(getattr(self.recipe, name), value) for name, value in changes.items()):
            return self
        return replace(self, recipe=replace(self.recipe, **changes))

    def with_view(self, view: str, **changes: Any) -> "Project":
        """With some settings of one view changed. None puts a setting back to its default."""
        before = self.views.get(view, {})
        after = {name: value for name, value in {**before, **changes}.items() if value is not None}
        return self if after == before else replace(self, views={**self.views, view: after})


# A change that has nothing to do returns the Project that it was given, and makes no undo step.
Change = Callable[[Project], Project]
