"""`pcadesk inspect`: how a file was read."""

from argparse import Namespace
from typing import Any

import numpy as np

from pcadesk.base import phrases
from pcadesk.base.translation import tr, tr_as, tr_count
from pcadesk.base.words import quoted, sentences, shortened
from pcadesk.cli import console
from pcadesk.cli.arguments import add_file, add_roles, reading
from pcadesk.cli.loading import opened, with_roles
from pcadesk.cli.parser import Parser
from pcadesk.data.annotations import annotation_names
from pcadesk.data.answers.scale import Scale, columns_by_scale
from pcadesk.data.role_names import ROLE_NAMES
from pcadesk.data.roles import Roles
from pcadesk.data.source import Source
from pcadesk.data.table import Table
from pcadesk.data.table_notices import table_notices

_FIRST = 3
_MOST_LINES = 60
_KINDS = {"number": tr_as("a kind of column", "number"), "text": tr_as("a kind of column", "text")}


def add_arguments(parser: Parser) -> None:
    parser.description = tr("Says how a file is read.")
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    add_file(parser)
    add_roles(parser)


def run(arguments: Namespace) -> None:
    project, _ = opened(arguments.file, reading(arguments))
    table, roles = project.table, with_roles(project, arguments).roles
    source, notices = table.source or Source(), [str(notice) for notice in table_notices(table, roles)]
    console.note(notices)
    if not arguments.json:
        console.show(_in_words(table, roles, source))
        return
    columns = [_described(table, roles, column) for column in range(table.n_columns)]
    how = {"sheet": source.used.sheet, "sheets": source.sheets, "summary": source.summary}
    how |= {"reasons": source.reasons, "annotations": tuple(annotation_names(table))}
    console.show_json({"rows": table.n_rows, **how, "notices": notices, "columns": columns})


def _described(table: Table, roles: Roles, column: int) -> dict[str, Any]:
    first = [table.text(row, column) for row in range(min(_FIRST, table.n_rows))]
    about: dict[str, Any] = {
        "name": table.names[column],
        "unit": table.units[column],
        "role": roles.of(table, column).value,
    }
    if not table.is_number[column]:
        return about | {"kind": "text", "missing": table.texts(column).n_blank, "first": first}
    values = table.numbers(column)
    about |= {"answers": dict(labels)} if (labels := table.value_labels_of(column)) else {}
    present = values[~np.isnan(values)]
    with np.errstate(all="ignore"):
        mean = float(present.mean()) if len(present) else None
    return about | {"kind": "number", "missing": len(values) - len(present), "mean": mean, "first": first}


def _in_words(table: Table, roles: Roles, source: Source) -> str:
    lines = [[tr("Column"), tr("Kind"), tr("Role"), tr("Missing"), tr("Mean"), tr("First cells")]]
    for column in range(min(table.n_columns, _MOST_LINES)):
        about = _described(table, roles, column)
        name = about["name"] + (f" ({about['unit']})" if about["unit"] else "")
        mean = "" if about.get("mean") is None else f"{about['mean']:.6g}"
        first = ", ".join(shortened(cell, 14) for cell in about["first"])
        lines.append(
            [
                shortened(name, 32),
                _KINDS[about["kind"]],
                ROLE_NAMES[about["role"]],
                f"{about['missing']:,}",
                mean,
                first,
            ]
        )
    rows = phrases.rows(table.n_rows)
    size = tr_count(
        "{rows} and {count:,} column.", "{rows} and {count:,} columns.", table.n_columns, rows=rows
    )
    rest = table.n_columns - _MOST_LINES
    more = (
        "\n"
        + tr_count(
            "…and {count:,} more column. --json lists them all.",
            "…and {count:,} more columns. --json lists them all.",
            rest,
        )
        if rest > 0
        else ""
    )
    known = annotation_names(table)
    annotations = tr("Annotations of the columns: {names}.", names=", ".join(known)) if known else ""
    why = "\n".join(filter(None, [annotations, *source.reasons]))
    opening = sentences(size, source.summary)
    return f"{opening}\n\n{console.aligned(lines)}{more}{_scales(table)}\n\n{why}".rstrip()


def _scales(table: Table) -> str:
    return "".join(
        "\n\n"
        + tr(
            "Answers in {names}: {scale}.",
            names=quoted([shortened(table.names[c], 32) for c in columns], most=2),
            scale=Scale(labels),
        )
        for labels, columns in columns_by_scale(table).items()
    )
