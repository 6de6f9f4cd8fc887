"""`pcadesk report`: writes the whole analysis as one file."""

from argparse import Namespace
from pathlib import Path

from pcadesk.base.translation import tr
from pcadesk.cli import console
from pcadesk.cli.arguments import add_input
from pcadesk.cli.loading import analysed, check_output
from pcadesk.cli.parser import Parser
from pcadesk.formats.writing.files import suffix_of
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.archive.paths import source_paths
from pcadesk.project.report import saved_title, with_remaining_reason
from pcadesk.report.document.outline import named_parts
from pcadesk.report.font_notices import watching_fonts
from pcadesk.report.report import SUFFIXES, write_report


def add_arguments(parser: Parser) -> None:
    parser.description = tr("Writes the whole analysis, as a report with figures or as a workbook.")
    parser.add_argument(
        "-o", "--output", metavar="OUT", required=True, help=tr("a .docx, .pptx, .pdf, .html or .xlsx file")
    )
    parser.add_argument(
        "--title", help=tr("of the report; by default, the project's or else the name of FILE")
    )
    parser.add_argument(
        "--part",
        action="append",
        help=tr(
            "one part of the report, repeated in order: default, methods, plot:KIND, table:NAME, "
            "analysis:NAME, heading:TEXT, note:TEXT and so on"
        ),
    )
    parser.add_argument(
        "--reason", metavar="TEXT", help=tr("why the excluded rows that have no reason yet are left out")
    )
    add_input(parser)


def run(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.file)
    suffix_of(arguments.output, SUFFIXES)
    found = analysed(arguments, to_show=True)
    check_output(arguments.output, *source_paths(found.project))
    scene = Scene(with_remaining_reason(found.project, arguments.reason or ""), found.result)
    title = arguments.title or saved_title(scene.project) or Path(arguments.file).stem
    parts = arguments.part and named_parts(scene, arguments.part)
    with console.progress_bar(tr("Writing")) as progress, watching_fonts() as lacking:
        write_report(scene, title, arguments.output, progress, parts)
    console.note(lacking.sentences)
