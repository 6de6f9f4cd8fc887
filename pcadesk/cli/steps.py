"""`pcadesk steps`: prints the calculation stage by stage, as the Steps tab shows it."""

import re
from argparse import Namespace
from html import unescape

from pcadesk.analysis.choices import rows_named
from pcadesk.base.translation import shown, tr
from pcadesk.base.words import sentences, shortened
from pcadesk.cli import console
from pcadesk.cli.arguments import add_input
from pcadesk.cli.loading import analysed, rows_listed
from pcadesk.cli.parser import Parser
from pcadesk.data.table import Table
from pcadesk.results.steps import WORKED_STEPS, steps

_MOST_ROWS, _MOST_COLUMNS = 25, 9


def add_arguments(parser: Parser) -> None:
    parser.description = tr("Prints each formula and its numbers.")
    parser.add_argument(
        "--row", help=tr("the row to follow through the change of basis: a label, or a number from 1")
    )
    add_input(parser)


def run(arguments: Namespace) -> None:
    result, row = analysed(arguments).result, None
    if arguments.row:
        table, roles = result.table, result.recipe.roles
        row = int(rows_named(table, roles, rows_listed(table, roles, [arguments.row]))[0])
    stages = steps(result, row)
    for number, step in enumerate(WORKED_STEPS, 1):
        worked = stages[step.id]
        is_cut = worked.cut or worked.table.n_rows > _MOST_ROWS or worked.table.n_columns > _MOST_COLUMNS
        words = sentences(
            worked.explanation, tr("Only the first rows and columns are shown.") if is_cut else ""
        )
        console.show(
            f"{number}. {step.title}\n{_plain(worked.formula)}\n{words}\n\n{_corner(worked.table)}\n"
        )
        if worked.aside:
            console.show(f"{worked.aside[0]}\n{_corner(worked.aside[1])}\n")


def _plain(formula: str) -> str:
    text = formula.replace("<br>", "\n").replace("<sup>T</sup>", "ᵀ").replace("<sub>", "_")
    return unescape(re.sub(r"<.*?>", "", re.sub(r"<sup>(.*?)</sup>", r"^(\1)", text)))


def _corner(table: Table) -> str:
    def text(row: int, column: int) -> str:
        cell = table.cells(column)[row]
        return shortened(shown(cell), 28) if isinstance(cell, str) else f"{cell + 0.0:.6g}".replace("nan", "")

    columns = range(min(table.n_columns, _MOST_COLUMNS))
    rows = ([text(row, column) for column in columns] for row in range(min(table.n_rows, _MOST_ROWS)))
    return console.aligned([[shortened(shown(table.names[column]), 20) for column in columns], *rows])
