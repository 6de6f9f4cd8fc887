"""What has been worked out for each analysis of the open Project."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pcadesk.analysis.model import Model
from pcadesk.analysis.result import Result
from pcadesk.base.errors import PcadeskError
from pcadesk.base.memory import total_memory
from pcadesk.data.table import Table
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe
from pcadesk.results.comparison import Summary

Inputs = tuple[Table, Recipe]  # compared by identity


@dataclass
class Known:
    """What is small, and so is kept for as long as the table and the recipe stay as they are."""

    problem: PcadeskError | None = None  # why there is no Result
    model: Model | None = None  # from the project's file
    summary: Summary | None = None


class Fits:
    """Results that are out of view are dropped, the least recent first, once they exceed `most_bytes`."""

    def __init__(self, most_bytes: int | None = None) -> None:
        self.latest: dict[int, Result] = {}  # by analysis id; each may be of an earlier Project
        self._known: dict[Inputs, Known] = {}
        self._most_bytes = total_memory() // 8 if most_bytes is None else most_bytes

    def fresh(self, project: Project, analysis_id: int) -> Result | None:
        """The Result, if it is of the table and the settings as they are now."""
        result = self.latest.get(analysis_id)
        return result if result and (result.table, result.recipe) == inputs_of(project, analysis_id) else None

    def known(self, project: Project, analysis_id: int) -> Known:
        return self._known.setdefault(inputs_of(project, analysis_id), Known())

    def add_models(self, project: Project, models: Mapping[int, Model]) -> None:
        for analysis_id, model in models.items():
            self.known(project, analysis_id).model = model

    def carry_models(self, before: Project, after: Project, analysis_ids: Collection[int]) -> None:
        """For analyses that a change has left as they were, so that they are not fitted again."""
        for analysis_id in analysis_ids:
            model, result = self.known(before, analysis_id).model, self.fresh(before, analysis_id)
            model = result.model if result and "model" in result.cache else model
            if model and model.calibration:  # another could not yet take every new row
                self.known(after, analysis_id).model = model

    def follow(self, project: Project, in_view: Collection[int]) -> None:
        """Lets go of what is of no more use. A duplicate shares the Result of its original."""
        inputs = {analysis.id: (project.table, analysis.recipe) for analysis in project.analyses}
        wanted, results = (
            set(inputs.values()),
            {(each.table, each.recipe): each for each in self.latest.values()},
        )
        self._known = {key: known for key, known in self._known.items() if key in wanted}
        latest = self.latest | {number: results[key] for number, key in inputs.items() if key in results}
        hidden = [n for n in latest if n in inputs and n not in in_view and latest[n].table is project.table]
        while sum(_bytes_of(latest[number]) for number in hidden) > self._most_bytes:
            del hidden[0]
        self.latest = {number: latest[number] for number in (*hidden, *in_view) if number in latest}


def inputs_of(project: Project, analysis_id: int) -> Inputs:
    return project.table, project.analysis_of(analysis_id).recipe


def _bytes_of(result: Result) -> int:
    """At most: a pre-treated copy of the variables, and a few copies of the scores."""
    return 8 * result.table.n_rows * (len(result.centre) + 4 * result.n_computed)
