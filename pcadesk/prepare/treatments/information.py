"""What a pre-treatment reads from a row's other columns, such as its batch, which its options name."""

from collections.abc import Sequence

import numpy as np

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import quoted
from pcadesk.data.column_names import matching_columns
from pcadesk.data.guessing.vocabulary import tokens
from pcadesk.data.table import Table
from pcadesk.notices import Notice
from pcadesk.prepare.problems import Remediable, about_rows
from pcadesk.prepare.treatments.treatment import FitInput, State, Treatment

NO_COLUMN = "none"  # as an option's value, where leaving it unset would have a column found
_EDGE = 200  # columns at each end of a wide table, where those about the samples are
_BATCHES = {"batch", "batches", "plate", "block", "批次"}
_FILLERS = {"id", "no", "nr", "number", "attribute", "analytical", "analysis", "ms", "run", "sample"}


def with_columns_found(treatment: Treatment, options: State, table: Table) -> dict[str, object]:
    """The options, with each one that names a column set to a name that the table has, or to None."""
    found = dict(options)
    for option in (option for option in treatment.options if option.kind == "column"):
        name = options[option.name]
        if name is None:
            found[option.name] = treatment.finds.get(option.name, lambda *_: None)(table, options)
        elif (column := position(table, str(name))) >= 0:
            found[option.name] = table.names[column]
        elif name == NO_COLUMN:
            found[option.name] = None
        else:
            raise PcadeskError(
                tr(
                    "There is no column “{name}”, which the step “{step}” names.",
                    name=name,
                    step=treatment.title,
                )
            )
    return found


def named_columns(treatment: Treatment, options: State) -> list[str]:
    return [options[o.name] for o in treatment.options if o.kind == "column" and options.get(o.name)]


def position(table: Table, name: str) -> int:
    """Of the column with this name, or −1."""
    return table.names.index(name) if name in table.names else int(matching_columns([name], table)[0])


def outer_columns(table: Table) -> list[int]:
    """The columns among which the information about the samples is looked for."""
    every = np.arange(table.n_columns)
    return np.flatnonzero(~table.is_number | (every < _EDGE) | (every >= table.n_columns - _EDGE)).tolist()


def batch_column(table: Table, options: State) -> str | None:
    """`Batch`, `Plate no.` or `ATTRIBUTE_batch`, unless it has a level for nearly every row."""
    for column in outer_columns(table):
        words = set(tokens(table.names[column])) - _FILLERS
        if len(words) == 1 and words < _BATCHES and 2 * len(table.texts(column).levels) <= table.n_rows:
            return table.names[column]
    return None


def numbers(table: Table, name: str) -> Floats:
    """With NaN for an infinity."""
    column = _required(table, name)
    if not table.is_number[column]:
        raise PcadeskError(
            tr("The pre-treatments need numbers in the column “{name}”, which holds text.", name=name)
        )
    values = table.numbers(column)
    return np.where(np.isfinite(values), values, np.nan)


def levels_among(table: Table, name: str, rows: Mask) -> tuple[str, ...]:
    texts = table.texts(_required(table, name))
    return tuple(sorted({texts.levels[code] for code in np.unique(texts.codes[rows]).tolist()} - {""}))


def level_codes(table: Table, name: str, levels: Sequence[str]) -> Ints:
    """Each row's place among the levels, or −1."""
    texts, places = table.texts(_required(table, name)), {level: at for at, level in enumerate(levels)}
    return np.array([places.get(level, -1) for level in texts.levels], int)[texts.codes]


def check_present(fit_input: FitInput, name: str, present: Mask, notice: str = "step_lacks_cells") -> None:
    """Stops the fit if a row in it has nothing that can be used in this column."""
    if len(rows := np.flatnonzero(fit_input.fitted & ~present)):
        where = about_rows(fit_input.table, fit_input.roles, rows)
        raise Remediable(Notice(notice, where | {"column": name}))


def check_levels(table: Table, state: State) -> None:
    """Refuses new rows from a batch of which the step has learned nothing."""
    for option, known in state.get("levels", {}).items():
        name = state[option]
        if unseen := sorted(set(levels_among(table, name, np.ones(table.n_rows, bool))) - set(known)):
            raise PcadeskError(
                tr(
                    "The new rows have {unseen} in the column “{name}”, and the correction was learned only "
                    "for {known}. Fit them together with the old rows to learn it for them too.",
                    unseen=quoted(unseen),
                    name=name,
                    known=quoted(known),
                )
            )


def _required(table: Table, name: str) -> int:
    if (column := position(table, name)) < 0:
        raise PcadeskError(
            tr("The new rows lack the column “{name}”, which the pre-treatments need.", name=name)
        )
    return column
