"""The names, units and annotations that a header gives its columns."""

from collections import Counter
from collections.abc import Container

from pcadesk.data.annotations import DESCRIPTION
from pcadesk.data.guessing import vocabulary
from pcadesk.data.table import Table
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout.header import LONGEST_UNIT, Header

_AXIS = "Axis"  # not shown, except as data


def column_names(grid: Grid, header: Header, placeholders: Container[str] = ()) -> list[str]:
    """Each column's name, or "" for none. A group heading joins only the names that need it."""
    upper, units, index = (row_texts(grid, row) for row in (header.upper, header.units, header.index))
    names = ["" if name in placeholders else name for name in row_texts(grid, header.names)]
    counts, heading = Counter(names), ""
    for column, name in enumerate(names):
        heading = upper[column] or heading
        if index[column]:
            names[column] = index[column]
        elif not name:
            is_name = not header.measured[column] and not vocabulary.names_units(units[column])
            names[column] = upper[column] or (units[column] if is_name else "")
        elif counts[name] > 1 and heading not in ("", name):
            names[column] = f"{heading} {name}"
    if header.measured[0]:
        names[0] = names[0].removeprefix("# ")
    return names


def column_units(grid: Grid, header: Header, names: list[str]) -> list[str]:
    return bare_units(row_texts(grid, header.units), names)


def bare_units(units: list[str], names: list[str]) -> list[str]:
    return [_bare_unit(unit, name) for unit, name in zip(units, names, strict=True)] if any(units) else units


def header_annotations(grid: Grid, header: Header) -> Table | None:
    """A row for each column, with its description and its place on a second axis."""
    facts: dict[str, list[str] | list[float]] = {}
    if header.descriptions is not None:
        facts[DESCRIPTION] = row_texts(grid, header.descriptions)
    if header.second_axis is not None:
        facts[grid.label(header.second_axis) or _AXIS] = grid.values[header.second_axis].tolist()
    return Table.of(facts) if facts else None


def row_texts(grid: Grid, row: int | None) -> list[str]:
    return [""] * grid.width if row is None else [" ".join(cell.split()) for cell in grid.cells(row)]


def _bare_unit(unit: str, name: str) -> str:
    if unit == name or len(unit) > LONGEST_UNIT or not unit.strip("-–—[]()"):
        return ""
    if vocabulary.names_units(unit) and " " not in unit:  # the row's own label
        return ""
    return unit[1:-1] if unit[0] + unit[-1] in ("()", "[]") else unit
