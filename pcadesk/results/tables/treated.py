"""The table as the pre-treatments leave it, for use in other programs."""

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.translation import keyword, tr
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.prepare.treatments.information import named_columns
from pcadesk.results.tables.building import by_row
from pcadesk.results.tables.table import ResultTable


def _treated(result: Result) -> Table:
    table = result.table
    values = np.where(result.fit.prepared.stage.usable[:, None], result.treated(), np.nan)
    read = {
        name
        for step in result.fit.prepared.pipeline.steps
        for name in named_columns(step.treatment, step.state)
    }
    beside = result.recipe.roles.columns(table, Role.SUPPLEMENTARY).tolist()
    beside += [
        at for at in result.recipe.roles.columns(table, Role.IGNORED).tolist() if table.names[at] in read
    ]
    others = [([table.names[at]], table.numbers(at)[:, None]) for at in beside if table.is_number[at]]
    return by_row(result, *others, (result.variable_names, values))


TREATED = ResultTable(
    keyword("Pre-treated data"),
    tr(
        "The variables with their missing values filled and the pre-treatments applied, "
        "before centring and scaling."
    ),
    _treated,
    links="rows",
    condition=lambda result: bool(result.recipe.treatments or len(result.fit.prepared.stage.filled)),
    in_workbook="never",
)
