"""Any sequence of edits does what it would do to a list of lists, and undo goes back through every state."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.edits.cells import Entries
from pcadesk.data.roles import Role
from pcadesk.data.search import Query
from pcadesk.data.table import Table
from pcadesk.project.changes import assignments, editing
from pcadesk.project.changes.editing import Area
from pcadesk.project.changes.transpose import transposed
from pcadesk.session.history import History

TEXTS = st.sampled_from(
    ["", "1", "2.5", "-3", "0.30000000000000004", "oak", "n.d.", "<0.05", ">4.5", "=1+1", "样品"]
)
START = [["a", "1", "2.5", "7"], ["b", "4", "", "8"], ["c", "5", "6", "9"]]


class Sheet:
    """The plain model: a row is a list of texts, followed by whether it is excluded."""

    def __init__(self, draw):
        self.draw, self.width = draw, 4
        self.rows, self.out = [list(row) for row in START], [False] * 3

    def number(self, low, high):
        return self.draw(st.integers(low, high))

    def some(self, size):
        return self.draw(st.lists(st.integers(0, size - 1), unique=True, min_size=1)) if size else []

    def area(self, table):
        rows, columns = self.some(len(self.rows)), self.some(self.width)
        return rows, columns, Area(table.row_ids[rows], table.column_ids[columns])

    def add_rows(self, at, count):
        self.rows[at:at] = [[""] * self.width for _ in range(count)]
        self.out[at:at] = [False] * count

    def add_columns(self, at, count):
        self.width += count
        for row in self.rows:
            row[at:at] = [""] * count

    def paste(self, table):
        top, left = self.number(0, len(self.rows)), self.number(0, self.width)
        height, width = self.number(1, 3), self.number(1, 3)
        block = [[self.draw(TEXTS) for _ in range(width)] for _ in range(height)]
        self.add_rows(len(self.rows), max(top + height - len(self.rows), 0))
        self.add_columns(self.width, max(left + width - self.width, 0))
        for row, texts in zip(self.rows[top:], block, strict=False):
            row[left : left + width] = texts
        row_ids = np.append(table.row_ids, table.next_row_id + np.arange(3))[top : top + height]
        column_ids = np.append(table.column_ids, table.next_column_id + np.arange(3))[left : left + width]
        return editing.set_cells(row_ids, column_ids, Entries.of(block))

    def clear(self, table):
        rows, columns, area = self.area(table)
        for row in rows:
            for column in columns:
                self.rows[row][column] = ""
        return editing.clear([area])

    def fill(self, table):
        rows, columns, area = self.area(table)
        for row in rows:
            for column in columns:
                self.rows[row][column] = self.rows[rows[0]][column]
        return editing.fill_down([area])

    def replace(self, table):
        old, new = self.draw(TEXTS), self.draw(TEXTS)
        self.rows = [[new if cell == old else cell for cell in row] for row in self.rows]
        return editing.replace_text(Area(table.row_ids, table.column_ids), Query(old, whole_cell=True), new)

    def insert_rows(self, table):
        at, count = self.number(0, len(self.rows)), self.number(1, 2)
        self.add_rows(at, count)
        return editing.insert_rows(np.append(table.row_ids, table.next_row_id)[at], count)

    def insert_columns(self, table):
        at, count = self.number(0, self.width), self.number(1, 2)
        self.add_columns(at, count)
        return editing.insert_columns(np.append(table.column_ids, table.next_column_id)[at], count)

    def delete_rows(self, table):
        rows = self.some(len(self.rows))
        for row in sorted(rows, reverse=True):
            del self.rows[row], self.out[row]
        return editing.delete_rows(table.row_ids[rows])

    def delete_columns(self, table):
        columns = self.some(self.width)
        self.rows = [[cell for at, cell in enumerate(row) if at not in columns] for row in self.rows]
        self.width -= len(columns)
        return editing.delete_columns(table.column_ids[columns])

    def exclude(self, table):
        rows = self.some(len(self.rows))
        self.out = [out or row in rows for row, out in enumerate(self.out)]
        return assignments.exclude_rows(table.row_ids[rows])

    def set_role(self, table):
        return assignments.set_role(table.column_ids[self.some(self.width)], self.draw(st.sampled_from(Role)))


EDITS = (
    "paste paste clear fill replace insert_rows insert_columns delete_rows delete_columns exclude set_role"
)


def state(project):
    table = project.table
    cells = [[table.text(row, column) for column in range(table.n_columns)] for row in range(table.n_rows)]
    return cells, table.n_columns, table.row_mask(project.recipe.excluded).tolist()


def check_invariants(project):
    table = project.table
    assert len(set(table.names)) == len(table.units) == table.n_columns == len(set(table.column_ids.tolist()))
    assert len(set(table.row_ids.tolist())) == table.n_rows
    assert set(table.store_of.tolist()) == set(range(len(table.stores)))
    assert (table.rows_of(project.recipe.excluded) >= 0).all()
    assert (table.columns_of(list(project.recipe.roles.assigned)) >= 0).all()
    for column_id, cell_text in table.cell_text.items():
        rows = table.rows_of(cell_text.row_ids)
        assert (rows >= 0).all()
        assert (np.diff(cell_text.row_ids) > 0).all()
        is_gap = np.isnan(table.numbers(int(table.columns_of(column_id)))[rows])
        assert np.array_equal(is_gap, cell_text.kinds != Kind.MARKED)


@settings(max_examples=200)
@given(st.data(), st.lists(st.sampled_from(EDITS.split()), min_size=1, max_size=10))
def test_edits_agree_with_a_list_of_lists_and_undo_restores_each_state(data, names):
    block = np.array([[float(cell or "nan") for cell in row[1:]] for row in START])
    table = Table.of_stores([Categorical.of(row[0] for row in START), block], ["Sample", "x", "y", "z"])
    sheet, history = Sheet(data.draw), History(assignments.new_project(table))
    states = [(START, 4, [False] * 3)]
    for name in names:
        try:
            history.push(name, getattr(sheet, name)(history.project.table)(history.project))
        except PcadeskError:
            assert name == "set_role"
            continue
        states.append(([list(row) for row in sheet.rows], sheet.width, list(sheet.out)))
        assert state(history.project) == states[-1]
        check_invariants(history.project)
    if sheet.rows and sheet.width > 1:
        history.push("transpose", transposed(history.project))
        check_invariants(history.project)
        history.move(-1)
    for expected in reversed(states):
        assert state(history.project) == expected
        history.move(-1)
