"""The tooltip for the item under the pointer."""

from pcadesk.analysis.result import Result
from pcadesk.base.translation import shown, tr
from pcadesk.base.words import percent
from pcadesk.data.annotations import annotation_lines
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.figure.marks import Figure, HeatMap
from pcadesk.figure.picking import Hit
from pcadesk.figure.ticks import number


def describe(hit: Hit, figure: Figure, result: Result) -> str:
    """`result` is the one that the figure was drawn from."""
    if hit.ids.kind == "components":
        share, total = result.explained_ratio[hit.id], result.explained_ratio[: hit.id + 1].sum()
        eigenvalue = number(result.eigenvalues[hit.id])
        name = result.unrotated_names(hit.id + 1)[-1]
        return tr(
            "{name}: {share}\nEigenvalue {eigenvalue}\nCumulative {total}",
            name=name,
            share=percent(share),
            eigenvalue=eigenvalue,
            total=percent(total),
        )
    lines = _name_lines(hit, figure, result)
    if isinstance(figure.marks[0], HeatMap) and figure.x.ticks:
        lines.append(figure.x.ticks[int(hit.x)][1])
    if hit.value is not None:
        lines.append(number(hit.value))
    elif not figure.x.hidden and figure.x.label and figure.y.label and figure.top is None:
        places = ((figure.x, hit.x), (figure.y, hit.y))
        lines += [f"{axis.label}: {number(at)}" for axis, at in places if axis.ticks is None]
    return "\n".join(lines)


def _name_lines(hit: Hit, figure: Figure, result: Result) -> list[str]:
    if hit.ids.names:
        return [hit.ids.names[hit.item]]
    if hit.ids.kind == "columns":
        return _column_lines(result.table, hit.id, figure.row_id)
    return _row_lines(result, hit.id)


def _column_lines(table: Table, column_id: int, row_id: int | None) -> list[str]:
    column = int(table.columns_of(column_id))
    known = annotation_lines(table, column)
    if row_id is None:
        return [table.names[column], *known]
    cell = table.text(int(table.rows_of(row_id)), column)
    name = table.names[column]
    content = f"{name} = {cell}" if cell else tr("{name} = blank", name=name)
    return [content, *known, tr("Click to go to this cell")]


def _row_lines(result: Result, row_id: int) -> list[str]:
    table, roles = result.table, result.recipe.roles
    row, columns = int(table.rows_of(row_id)), roles.columns(table, Role.GROUP)[:4].tolist()
    groups = [f"{table.names[column]}: {table.text(row, column)}" for column in columns]
    status = shown(result.status[row])
    return [roles.row_label(table, row), *groups, *filter(None, [status[:1].upper() + status[1:]])]
