"""What is said of the item under the pointer."""

from pcadesk.analysis.result import Result
from pcadesk.data.roles import Role
from pcadesk.plots.figure import Figure
from pcadesk.plots.picking import Hit
from pcadesk.plots.ticks import number
from pcadesk.words import percent


def describe(hit: Hit, figure: Figure, result: Result) -> str:
    if hit.ids.kind == "components":
        share, total = result.explained_ratio[hit.id], result.explained_ratio[: hit.id + 1].sum()
        eigenvalue = number(result.eigenvalues[hit.id])
        return f"PC{hit.id + 1}: {percent(share)}\nEigenvalue {eigenvalue}\nCumulative {percent(total)}"
    lines = [hit.ids.names[hit.item]] if hit.ids.names else _named(hit, figure, result)
    if hit.value is not None:
        lines.append(number(hit.value))
    elif not figure.x.hidden and figure.x.label and figure.y.label and figure.top is None:
        lines += [f"{figure.x.label}: {number(hit.x)}"] * (figure.x.ticks is None)
        lines += [f"{figure.y.label}: {number(hit.y)}"] * (figure.y.ticks is None)
    return "\n".join(lines)


def _named(hit: Hit, figure: Figure, result: Result) -> list[str]:
    table, roles = result.table, result.recipe.roles
    if hit.ids.kind == "columns":
        column, row = (
            int(table.columns_of(hit.id)),
            int(table.rows_of(-1 if figure.row_id is None else figure.row_id)),
        )
        if column < 0 or row < 0:
            return [table.names[column]] * (column >= 0)
        return [f"{table.names[column]} = {table.text(row, column) or 'blank'}", "Click to go to this cell"]
    row = int(table.rows_of(hit.id))
    if row < 0:
        return []
    groups = [
        f"{table.names[c]}: {table.text(row, c)}" for c in roles.columns(table, Role.GROUP)[:4].tolist()
    ]
    return [roles.row_label(table, row), *groups, *filter(None, [result.status[row].capitalize()])]
