"""Where a command's table goes, and in what form."""

import sys
from argparse import ArgumentParser, Namespace

from pcadesk.base.progress import silent
from pcadesk.base.translation import tr
from pcadesk.cli import console
from pcadesk.cli.loading import check_output
from pcadesk.data.table import Table
from pcadesk.formats.writing.files import suffix_of, write_table


def add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-o",
        "--output",
        metavar="OUT",
        help=tr(".csv, .tsv, .txt, .xlsx, .parquet or .npy; else CSV is printed"),
    )
    add("--json", action="store_true", help=tr("print the results as JSON"))
    add("--in-rows", action="store_true", help=tr("write each component as a row"))
    add("--decimal-comma", action="store_true", help=tr("write decimal commas, and semicolons between cells"))


def check(arguments: Namespace, *inputs: str) -> None:
    if arguments.output is not None:
        check_output(arguments.output, *inputs)
        suffix_of(arguments.output)


def wants_table(arguments: Namespace) -> bool:
    return arguments.output is not None or not arguments.json


def wants_labels(arguments: Namespace) -> bool:
    return arguments.output is None or suffix_of(arguments.output) != ".npy"


def write(table: Table, arguments: Namespace) -> None:
    target = sys.stdout.buffer if arguments.output is None else arguments.output
    decimal = "," if arguments.decimal_comma else "."
    with console.progress_bar(tr("Writing")) as progress, console.output():
        # A bar would be drawn through the table, were both on the terminal.
        progress = silent if arguments.output is None and sys.stdout.isatty() else progress
        write_table(table, target, transpose=arguments.in_rows, decimal=decimal, progress=progress)
