"""`pcadesk compress`: rebuilds one picture from k components, and gives the error and the saving."""

from argparse import Namespace
from math import isfinite

from pcadesk.base.translation import tr, tr_count
from pcadesk.base.words import sentences
from pcadesk.cli import console
from pcadesk.cli.arguments import add_input
from pcadesk.cli.loading import analysed, check_output
from pcadesk.cli.parser import Parser
from pcadesk.formats.writing.files import suffix_of
from pcadesk.project.archive.paths import source_paths
from pcadesk.report.picture_file import SUFFIXES, write_picture
from pcadesk.results.pictures.compression import compression


def add_arguments(parser: Parser) -> None:
    parser.description = tr("Rebuilds a picture from -k components, and gives the error and the saving.")
    parser.add_argument("-o", "--output", metavar="OUT", help=tr("the rebuilt picture: .png, .tif or .jpg"))
    parser.add_argument("--json", action="store_true", help=tr("print the error and the saving as JSON"))
    add_input(parser)


def run(arguments: Namespace) -> None:
    if arguments.output is not None:
        check_output(arguments.output, arguments.file)
        suffix_of(arguments.output, SUFFIXES)
    found = analysed(arguments)
    with console.progress_bar(tr("Rebuilding")) as progress:
        made = compression(found.result, found.result.k, progress)
    if arguments.output is not None:
        check_output(arguments.output, *source_paths(found.project))
        write_picture(made, arguments.output)
    if arguments.json:
        figures = {name: getattr(made, name) for name in ("numbers", "stored", "saving", "error")}
        console.show_json(
            {"components": made.k, **figures, "psnr": made.psnr if isfinite(made.psnr) else None}
        )
    else:
        console.show(sentences(tr_count("{count:,} component.", "{count:,} components.", made.k), str(made)))
