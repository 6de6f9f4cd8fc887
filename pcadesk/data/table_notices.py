"""The notices that a table calls for: from reading, of guessed roles, stray words and twin groups."""

from collections import Counter, defaultdict

import numpy as np

from pcadesk.data.categorical import Categorical
from pcadesk.data.guessing import vocabulary
from pcadesk.data.parsing.numbers import meaning
from pcadesk.data.roles import MOST_GROUPS, Role, Roles
from pcadesk.data.table import Table
from pcadesk.notices import Notice

_NAMED = 5  # how many cells a notice quotes


def table_notices(table: Table, roles: Roles) -> list[Notice]:
    """The notices from reading, the guesses of roles still in force, and the flagged cells still there."""
    read = table.source.notices if table.source else ()
    return [*read, *_guess_notices(table, roles), *_flag_notices(table, roles), *_twin_notices(table, roles)]


def _guess_notices(table: Table, roles: Roles) -> list[Notice]:
    guessed: dict[str, list[int]] = defaultdict(list)
    for column in np.sort(table.columns_of(list(roles.reasons))).tolist():
        if column >= 0 and roles.of(table, column) is not Role.VARIABLE:
            guessed[roles.reasons[int(table.column_ids[column])]].append(column)
    return [
        Notice(
            reason,
            {"names": [table.names[c] for c in columns], "column_ids": table.column_ids[columns].tolist()},
        )
        for reason, columns in guessed.items()
    ]


def _flag_notices(table: Table, roles: Roles) -> list[Notice]:
    """One notice for all the stray words in the columns that the analysis uses."""
    count = 0
    cells: list[list[str]] = []
    first: dict[str, int] = {}
    for column in np.sort(table.columns_of(list(table.cell_text))).tolist():
        if column < 0 or roles.of(table, column) not in (Role.VARIABLE, Role.SUPPLEMENTARY):
            continue
        remarks = table.cell_text_of(column)
        is_word = [meaning(level).kind == "word" for level in remarks.texts.levels]
        row_ids = remarks.row_ids[np.array(is_word)[remarks.texts.codes]] if any(is_word) else ()
        count += len(row_ids)
        for row_id in map(int, row_ids[: _NAMED - len(cells)]):
            label = roles.row_label(table, int(table.rows_of(row_id)))
            cells.append([remarks.at(row_id), label, table.names[column]])
            first = first or {"row_id": row_id, "column_id": int(table.column_ids[column])}
    return [Notice("stray_words", {"count": count, "cells": cells, **first})] if count else []


def _twin_notices(table: Table, roles: Roles) -> list[Notice]:
    """`north` and `North.` are pointed out, but not merged: the genotypes `AA` and `Aa` differ."""
    notices = []
    for column in roles.columns(table, Role.GROUP).tolist():
        texts = table.cells(column)
        if isinstance(texts, Categorical) and len(texts.levels) <= MOST_GROUPS and (twins := _twins(texts)):
            row = int(np.argmax(texts.codes == texts.levels.index(twins[0])))
            where = {"row_id": int(table.row_ids[row]), "column_id": int(table.column_ids[column])}
            notices.append(Notice("twin_groups", {"name": table.names[column], "levels": twins, **where}))
    return notices


def _twins(texts: Categorical) -> list[str]:
    """The spellings of the first group that has several, rarest first."""
    used = [texts.levels[code] for code in np.argsort(texts.counts, kind="stable") if texts.counts[code]]
    keys = [vocabulary.folded(" ".join(level.split())).rstrip(".") for level in used]
    shared = next((key for key, count in Counter(keys).items() if count > 1 and len(key) > 2), None)
    return [level for level, key in zip(used, keys, strict=True) if key == shared]
