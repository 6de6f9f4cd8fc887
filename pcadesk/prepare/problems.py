"""The error that comes with a remedy, and the way a notice points at cells."""

from typing import Any

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import MOST_LISTED
from pcadesk.data.roles import Roles
from pcadesk.data.table import Table
from pcadesk.notices import Notice

_MOST_IDS = 10_000


class Remediable(PcadeskError):
    """A problem whose Notice says what is wrong, and has the button that mends it."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.notice = notice


class CellQuestion(Remediable):
    """A doubt about what some cells mean. Its Notice has the settings that each answer chooses."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.answers = [setting for chosen in notice.wording.answers.values() for setting in chosen.items()]
        choices = ", ".join(f"{name}={value!r}" for name, value in self.answers)
        self.add_note(tr("Answer with one of: {choices}.", choices=choices))


def about_rows(table: Table, roles: Roles, rows: Ints) -> dict[str, Any]:
    return {
        "count": len(rows),
        "names": roles.row_labels(table, rows[:MOST_LISTED]),
        "row_ids": table.row_ids[rows[:_MOST_IDS]].tolist(),
    }


def about_columns(table: Table, columns: Ints) -> dict[str, Any]:
    return {
        "count": len(columns),
        "names": [table.names[column] for column in columns[:MOST_LISTED]],
        "column_ids": table.column_ids[columns[:_MOST_IDS]].tolist(),
    }


def about_cells(table: Table, roles: Roles, rows: Ints, columns: Ints) -> dict[str, Any]:
    named = zip(rows[:MOST_LISTED].tolist(), columns[:MOST_LISTED].tolist(), strict=True)
    return {
        "count": len(rows),
        "cells": [[roles.row_label(table, row), table.names[column]] for row, column in named],
        "row_id": int(table.row_ids[rows[0]]),
        "column_id": int(table.column_ids[columns[0]]),
    }
