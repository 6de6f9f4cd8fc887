"""Makes an edit at once if it is small, and off the GUI thread if it is not."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from pcadesk.base.progress import Progress, silent
from pcadesk.data.edits.cells import Entries
from pcadesk.gui.app.context import CHANGES, AppContext
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.project.changes import editing
from pcadesk.project.changes.editing import Area
from pcadesk.project.project import Change

T = TypeVar("T")
# What can be done in about 50 ms: cells that are copied as numbers, and cells that are handled as text.
_QUICK_COPIES, _QUICK_TEXTS = 2_000_000, 10_000


def _is_quick(copies: int = 0, texts: int = 0) -> bool:
    return copies / _QUICK_COPIES + texts / _QUICK_TEXTS <= 1


def work_out(
    context: AppContext,
    label: str,
    work: Callable[[Progress], T],
    done: Callable[[T], object],
    copies: int = 0,
    texts: int = 0,
) -> None:
    """For work that changes nothing. It replaces any under way with the same label."""
    if _is_quick(copies, texts):
        context.runner.cancel(label)
        done(work(silent))
    else:
        context.runner.run(label, label, work, context.while_open(done))


def apply(context: AppContext, label: str, change: Change, copies: int = 0, texts: int = 0) -> None:
    """A quick edit does not overtake a slow one, which would then write over it."""
    if _is_quick(copies, texts) and not context.runner.busy(CHANGES):
        context.apply(label, change)
    else:
        context.apply_slowly(label, change)


def apply_to_all(context: AppContext, label: str, change: Change) -> None:
    """For an edit that copies the whole table."""
    table = context.session.project.table
    apply(context, label, change, copies=table.n_rows * table.n_columns)


def apply_to_columns(
    context: AppContext, label: str, change: Change, column_ids: np.ndarray, texts: int = 0
) -> None:
    """For an edit that copies these columns, or everything if it makes the table grow."""
    table = context.session.project.table
    columns = editing.positions(table.columns_of(column_ids))
    levels = sum(len(table.texts(column).levels) for column in columns[~table.is_number[columns]].tolist())
    apply(context, label, change, table.n_rows * len(column_ids), texts + levels // 20)


def write_cells(
    context: AppContext, label: str, area: Area, entries: Entries | str, names: Sequence[str] = ()
) -> None:
    table = context.session.project.table
    entries = Entries.of([[entries]], decimal_mark()) if isinstance(entries, str) else entries
    grows = area.row_ids.max(initial=-1) >= table.next_row_id
    copied = np.union1d(table.column_ids, area.column_ids) if grows else area.column_ids
    change = editing.set_cells(area.row_ids, area.column_ids, entries, names)
    apply_to_columns(context, label, change, copied, len(entries.levels) + area.size // 100)
