"""The roles that a table starts with. Groups become variables only where there is little else to fit."""

import numpy as np

from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table

_MOST_LEVELS = 50  # of a column that enters unasked
_BESIDE_ONE, _BESIDE_EACH = 4, 6  # columns of categories, for a lone column of numbers and for each of more
_LEAST_ROWS = 5


def starting_roles(table: Table) -> Roles:
    roles = guess_roles(table)
    assigned = [column for column, role in roles.assigned.items() if role is Role.GROUP]
    if len(assigned) < 2 or table.n_rows < _LEAST_ROWS:
        return roles
    variables = roles.columns(table, Role.VARIABLE).tolist()
    if len(variables) > 2 * len(assigned):
        return roles
    # Answers in words have been scored. A battery of them is measurements, but a few are categories too.
    answers = [column for column in variables if table.value_labels_of(column)]
    numbers = [column for column in variables if not table.value_labels_of(column)]
    needed = _BESIDE_ONE if len(numbers) == 1 else max(_BESIDE_EACH * len(numbers), 2)
    if len(assigned) + len(answers) < needed:
        return roles
    groups = [at for at in roles.columns(table, Role.GROUP).tolist() if _has_few_levels(table, at)]
    scored = sum(1 if len(table.value_labels_of(column)) <= 2 else 2 for column in answers)
    if len(groups) < max(scored, 2) or len(groups) + len(answers) < needed:
        return roles
    categories, beside = (table.column_ids[columns].tolist() for columns in (groups + answers, numbers))
    roles = roles.given(categories, Role.CATEGORY).given(beside, Role.SUPPLEMENTARY)
    reasons = dict.fromkeys(categories, "all_categories") | dict.fromkeys(beside, "beside_categories")
    return Roles(roles.assigned, {**roles.reasons, **reasons})


def _has_few_levels(table: Table, column: int) -> bool:
    count = np.count_nonzero(table.texts(column).counts)
    return bool(count <= min(_MOST_LEVELS, max(table.n_rows / 2, 20)))
