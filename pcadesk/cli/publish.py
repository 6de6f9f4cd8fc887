"""`pcadesk plot` and `pcadesk report`. Every command loads this file, so its heavy imports are late."""

from argparse import REMAINDER, Namespace
from pathlib import Path
from typing import Any

from pcadesk.cli import console
from pcadesk.cli.arguments import add_input
from pcadesk.cli.loading import analysed, check_output
from pcadesk.formats.writing.files import suffix_of
from pcadesk.project.archive.file import source_paths


def register(commands: Any) -> None:
    # Its options come from the plots, so its own parser reads them. This one passes them on.
    plot = commands.add_parser("plot", help="write a figure", add_help=False, prefix_chars="\0")
    plot.add_argument("words", nargs=REMAINDER)
    plot.set_defaults(run=_plot)
    report = commands.add_parser(
        "report",
        help="write the whole analysis as one file",
        description="Writes the whole analysis, as a report with figures or as a workbook.",
    )
    report.add_argument("-o", "--output", metavar="OUT", required=True, help="a .html, .pdf or .xlsx file")
    report.add_argument("--title", help="of the report; by default, the name of FILE")
    add_input(report)
    report.set_defaults(run=_report)


def _plot(arguments: Namespace) -> None:
    from pcadesk.cli import plot

    plot.run(arguments.words)


def _report(arguments: Namespace) -> None:
    from pcadesk.plots.parts.plot import Scene
    from pcadesk.report.report import SUFFIXES, write_report

    check_output(arguments.output, arguments.file)
    suffix_of(arguments.output, SUFFIXES)
    found = analysed(arguments, to_show=True)
    project, result = found.project, found.result
    check_output(arguments.output, *source_paths(project))
    with console.progress_bar("Writing") as progress:
        write_report(
            Scene(project, result), arguments.title or Path(arguments.file).stem, arguments.output, progress
        )
