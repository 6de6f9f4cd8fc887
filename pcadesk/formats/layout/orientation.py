"""Whether a table has its samples in columns. Shape alone never says so: many tables are wide."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.axis import is_ordered
from pcadesk.formats.grid import Grid
from pcadesk.formats.layout.header import Header, names_in

_VARIABLE_STEM = re.compile(r"(?i)(?:[xvdfq]|var|variable|feature|descriptor|item|pc|dim)[ _.]?")


def has_samples_in_columns(grid: Grid, header: Header, rows: Ints) -> bool:
    if header.names is None or len(rows) < 2 or header.measured.sum() < 2:
        return False
    corner, *cells = grid.cells(header.names)
    names = [name for name, measured in zip(cells, header.measured[1:], strict=True) if name and measured]
    if vocabulary.names_axis(corner) and _is_axis(grid.values[rows, 0]):
        return True
    serial = _are_serial(_samples(names[:: len(names) // 2000 + 1]))
    if serial and any(map(vocabulary.names_mass, [corner, *names])):  # a table of peaks
        return True
    if header.measured[0] or (_share(names, vocabulary.is_analyte) > 0.5 and not serial):
        return False
    are_ratings = not np.any(grid.values[rows[:100]] > 10)  # of a scale that is called Control
    if corner:
        lists_variables = vocabulary.names_variables(corner)
    else:
        lists_variables = _has_controls(_samples(names)) and not are_ratings
    if (serial and lists_variables) or _are_analytes(grid, rows, serial):
        return True
    return any(_names_groups(grid, row, header, serial) for row in range(header.top, rows[0] + 1))


def annotation_rows(grid: Grid, rows: Ints) -> list[int]:
    """After a swap, the rows that describe the variables (`RT`, `Length`) among numbered samples."""
    labels = {row: grid.cells(row, 1)[0] for row in rows[:200].tolist()}
    found = [row for row, label in labels.items() if vocabulary.names_annotation(label)]
    samples = [label for row, label in labels.items() if row not in found]
    are_times = {labels[row].casefold() for row in found} <= {"start", "end"}
    if are_times or not _are_serial(samples):
        return []
    return [row for row in found if not labels[row][-1].isdigit()]


def _samples(names: list[str]) -> list[str]:
    return [name for name in names if not vocabulary.names_annotation(name)]


def _has_controls(names: list[str]) -> bool:
    return 0 < _share(names, lambda name: vocabulary.names_control(name.rstrip("0123456789"))) < 1


def _are_analytes(grid: Grid, rows: Ints, serial: bool) -> bool:
    """Stations B, C and F are no elements, and elements listed with their properties are samples."""
    labels = [grid.label(row) for row in rows[:100]]
    listed = len(set(labels)) >= max(4, 0.9 * len(labels)) and _share(labels, vocabulary.is_analyte) >= 0.8
    return listed and _share(labels, lambda label: len(label) > 1) >= 0.5 and (serial or "SiO2" in labels)


def _share(names: list[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, names)) / max(1, len(names))


def _is_axis(values: np.ndarray) -> bool:
    return len(values) >= 8 and is_ordered(values)


def _are_serial(names: list[str]) -> bool:
    """Whether the names are numbered in series, as samples are: S1, S2 or ctrl_1, ctrl_2, KO_1, KO_2."""
    names = [re.sub(r"(?<=\d)\.[a-zA-Z].*", "", name) for name in names]  # of files: `S1.bam`
    stems = Counter(re.sub(r"\d+", "", name) for name in names if re.search(r"\d[a-zA-Z]?$", name))
    series = [count for stem, count in stems.items() if count > 1 and not _VARIABLE_STEM.fullmatch(stem)]
    return sum(series) >= 0.75 * len(names) > 0


def _names_groups(grid: Grid, row: int, header: Header, serial: bool) -> bool:
    """Whether a row gives each column's group: `Group, control, control, treated, treated`."""
    label = grid.cells(row, 1)[0]
    if grid.numbers[row]:
        codes = grid.values[row, header.measured]
        named = vocabulary.tokens(label) in (("group",), ("class",), ("label",))
        are_codes = bool(np.all(codes == np.rint(codes))) and len(set(codes)) <= len(codes) / 2
        return named and serial and are_codes
    words = names_in(grid, row, header.measured)
    if len(words) < header.measured.sum() or not 1 < len(set(words)) <= 0.7 * len(words):
        return False
    named = vocabulary.names_group(label) or label.casefold() == "label"
    return row != header.names and named and _share(words, vocabulary.is_unit) < 1
