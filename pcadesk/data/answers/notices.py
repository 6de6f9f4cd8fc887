"""The notices that show how answers were scored, and which could not be."""

from collections.abc import Iterator

from pcadesk.base.words import shortened
from pcadesk.data.answers.scale import Scale, columns_by_scale
from pcadesk.data.answers.survey import unordered_blocks
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.notices import Notice

_MOST_UNORDERED = 2  # blocks that get a notice


def answer_notices(table: Table, roles: Roles) -> Iterator[Notice]:
    yield from _scored(table, roles)
    yield from unordered_notices(table, roles)


def unordered_notices(table: Table, roles: Roles) -> Iterator[Notice]:
    def is_guessed(column: int) -> bool:
        return roles.reasons.get(int(table.column_ids[column])) == "all_categories"

    blocks = [
        b
        for b in unordered_blocks(table)
        if roles.of(table, b.columns[0]) is Role.GROUP or is_guessed(b.columns[0])
    ]
    for block in sorted(blocks, key=lambda block: -len(block.columns))[:_MOST_UNORDERED]:
        names, ids = [table.names[c] for c in block.columns], table.column_ids[list(block.columns)].tolist()
        answers = [block.spellings[key] for key, _ in block.counts.most_common(2)]
        kind = "answers_as_categories" if is_guessed(block.columns[0]) else "unordered_answers"
        yield Notice(kind, {"names": names, "answers": answers, "column_ids": ids})


def _scored(table: Table, roles: Roles) -> Iterator[Notice]:
    """It spells out the scale that the most variables have."""
    used = {
        labels: columns
        for labels, every in columns_by_scale(table).items()
        if (columns := [column for column in every if roles.of(table, column) is Role.VARIABLE])
    }
    if used:
        labels = max(used, key=lambda labels: len(used[labels]))
        scale = str(Scale(tuple((shortened(word, 40), score) for word, score in labels[:11])))
        counts = {"scales": len(used), "count": sum(map(len, used.values()))}
        ids = table.column_ids[used[labels]].tolist()
        yield Notice("scored_answers", {"scale": scale, **counts, "column_ids": ids})
