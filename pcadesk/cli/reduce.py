"""`pcadesk reduce`: fits a table, and writes its scores or another table of results."""

from argparse import Namespace
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from pcadesk.analysis.choices import column_named
from pcadesk.analysis.result import Result
from pcadesk.api import result_table
from pcadesk.base.atomic import replacing
from pcadesk.cli import console, writing
from pcadesk.cli.arguments import add_input
from pcadesk.cli.loading import analysed, check_output, columns_named
from pcadesk.data.table import Table
from pcadesk.formats.writing.files import suffix_of
from pcadesk.project.archive.file import SUFFIX, save_project, source_paths
from pcadesk.report.reduced import reduced_table
from pcadesk.results.tables import TABLES


def register(commands: Any) -> None:
    words = "fit a table and write the reduced data set"
    parser = commands.add_parser(
        "reduce", help=words, description="Fits a table, and writes the reduced data set."
    )
    writing.add_output(parser)
    parser.add_argument(
        "--save", metavar="PROJECT", help="also save a .pcadesk project, for the window or for apply"
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--carry", action="append", metavar="COLUMNS", help="original columns to take along")
    either.add_argument(
        "--table", choices=TABLES, metavar="TABLE", help=f"write this instead: {', '.join(TABLES)}"
    )
    add_input(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    _check_outputs(arguments, arguments.file)
    project, result = analysed(arguments)
    _check_outputs(arguments, *source_paths(project))
    table = _table(result, arguments) if writing.wants_table(arguments) else None
    with ExitStack() as pending:
        if arguments.save:
            # The project takes its name only once the table is written, so a failure changes neither.
            with console.progress_bar("Saving") as progress:
                save_project(
                    pending.enter_context(replacing(arguments.save)),
                    project,
                    {project.current: result.model},
                    progress,
                )
        if table and arguments.output:
            writing.write(table, arguments)
    if arguments.json:
        console.show_json(_summary(result))
    elif table and not arguments.output:
        writing.write(table, arguments)


def _check_outputs(arguments: Namespace, *inputs: str) -> None:
    writing.check(arguments, *inputs)
    if arguments.save is not None:
        check_output(arguments.save, *inputs)
        suffix_of(arguments.save, [SUFFIX])


def _table(result: Result, arguments: Namespace) -> Table:
    if arguments.table:
        return result_table(result, arguments.table)
    carried = [column_named(result.table, name) for name in columns_named(result.table, arguments.carry)]
    return reduced_table(result, carried, writing.wants_labels(arguments))


def _summary(result: Result) -> dict[str, Any]:
    arrays = [
        "eigenvalues",
        "explained_ratio",
        "eigenvectors",
        "loadings",
        "centre",
        "scale",
        "communalities",
    ]
    rotated = {
        "rotated_loadings": result.rotated_loadings,
        "rotated_ratio": result.components.shares[: result.k],
    }
    return {
        "rows": result.table.n_rows,
        "fitted_rows": result.count,
        "variables": result.variable_names,
        "components": result.k,
        "kept": asdict(result.kept),
        "rank": result.rank,
        **{name: getattr(result, name) for name in arrays},
        **(rotated if result.recipe.rotate != "none" else {}),
        "filled_cells": len(result.filled),
        "missing_rank": result.missing_rank,
        "notices": [str(notice) for notice in result.notices],
    }
