"""`pcadesk plot`: writes a figure, with each plot's declared options as flags."""

from argparse import BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from typing import Any

import numpy as np

from pcadesk.analysis.choices import rows_named
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option
from pcadesk.base.progress import part
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.cli import console
from pcadesk.cli.arguments import add_input, flag_of
from pcadesk.cli.loading import analysed, check_output, columns_named, rows_listed
from pcadesk.cli.parser import Parser
from pcadesk.figure.style.limits import LIMITS
from pcadesk.figure.style.options import STYLE_OPTIONS
from pcadesk.figure.style.texts import TITLES
from pcadesk.formats.writing.files import suffix_of
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.archive.paths import source_paths
from pcadesk.report.figure_file import OPTIONS, PRESETS, SUFFIXES, write_figure
from pcadesk.report.figures.typed import LAYOUT, PLOT_OPTIONS, Request
from pcadesk.report.font_notices import watching_fonts

_STYLING = (*STYLE_OPTIONS, *LIMITS)
_METAVARS = {
    "integer": "N",
    "component": "N",
    "number": "X",
    "text": "TEXT",
    "column": "COLUMN",
    "annotation": "ANNOTATION",
}


def add_arguments(parser: Parser) -> None:
    kinds = console.aligned((f"  {plot.id}", plot.title) for plot in PLOTS.values())
    parser.usage = "pcadesk plot FILE KIND -o OUT [options]"  # not shown
    parser.description = tr("Writes a figure. A project's plots look as they did when it was saved.")
    parser.epilog, parser.formatter_class = tr("kinds:") + "\n" + kinds, RawDescriptionHelpFormatter
    parser.add_argument(
        "-o", "--output", metavar="OUT", required=True, help=tr("a file: {names}", names=", ".join(SUFFIXES))
    )
    paper, plots = parser.add_argument_group(tr("the figure")), parser.add_argument_group(tr("plots"))
    add_input(parser)
    parser.add_argument(
        "kind",
        metavar="KIND",
        help=tr(
            "One of the kinds listed at the end. Several, joined by commas, make lettered panels, "
            "and each may have options of its own: scores,loadings:component=2. "
            "For a figure of panels that a project holds, use figure, or figure:2 for its second."
        ),
    )
    paper.add_argument("--preset", choices=PRESETS, help=tr("A width, a height and a font size together."))
    for option in OPTIONS:
        _add_flag(
            paper, option, "" if option.kind == "flag" else tr("Default: {value:g}.", value=option.default)
        )
    for option in LAYOUT:
        _add_flag(paper, option, "")
    _add_style_flags(parser.add_argument_group(tr("style")))
    for key in TITLES:
        paper.add_argument(flag_of(key), metavar="TEXT", help=tr('In place of its own; "" for none.'))
    plots.add_argument("--hide", action="append", metavar="GROUP", help=tr("A group to hide. Repeatable."))
    plots.add_argument(
        "--rows", action="append", help=tr("The rows that a plot is about: labels, or numbers from 1.")
    )
    plots.add_argument(
        "--versus", action="append", metavar="ROWS", help=tr("Those that they are set against.")
    )
    for name, option in sorted(PLOT_OPTIONS.items()):
        users = [plot.id for plot in PLOTS.values() if any(own.name == name for own in plot.options)]
        _add_flag(plots, option, tr("For {names}.", names=", ".join(users)))


def run(arguments: Namespace) -> None:
    request = _request(arguments)
    request.check()
    check_output(arguments.output, arguments.file)
    suffix_of(arguments.output, SUFFIXES)
    found = analysed(arguments, to_show=True)
    project, result = found.project, found.result
    check_output(arguments.output, *source_paths(project))
    with console.progress_bar(tr("Drawing")) as progress, watching_fonts() as lacking:
        rows, compared = (_row_ids(result, texts) for texts in (arguments.rows, arguments.versus))
        figure, paper = request.figure(Scene(project, result, rows, compared, part(progress, 0, 0.5)))
        if figure.message and result.has_scores and not len(rows):
            for kind in (kind for kind in request.kinds if kind in PLOTS and PLOTS[kind].follows_selection):
                raise PcadeskError(tr("The {kind} plot is of chosen rows. Name them with --rows.", kind=kind))
        write_figure(figure, arguments.output, paper, part(progress, 0.5, 1))
    console.note(lacking.sentences)


def _request(arguments: Namespace) -> Request:
    names = [*PLOT_OPTIONS, *(option.name for option in (*OPTIONS, *LAYOUT, *_STYLING)), *TITLES]
    options = {
        name: value
        for name in (*names, "preset", "saved_style", "text", "hide", "rows", "versus")
        if (value := getattr(arguments, name)) is not None
    }
    return Request(
        arguments.kind.split(","), options, flag_of, lambda table, text: columns_named(table, [text])[0]
    )


def _add_style_flags(group: Any) -> None:
    group.add_argument("--saved-style", metavar="NAME", help=tr("A style that was saved in the window."))
    for option in _STYLING:
        _add_flag(group, option, "")
    words = tr("In place of any other text of the figure; an empty NEW removes it. Repeatable.")
    group.add_argument("--text", nargs=2, action="append", metavar=("OWN", "NEW"), help=words)


def _add_flag(group: Any, option: Option, more: str) -> None:
    words = sentences(option.help or tr("{name}.", name=option.label), more).replace("%", "%%")
    if option.kind == "flag":
        group.add_argument(flag_of(option.name), action=BooleanOptionalAction, help=words)
    else:
        values = [_METAVARS[option.kind]] if option.kind in _METAVARS else []
        group.add_argument(flag_of(option.name), metavar="|".join([*values, *option.choices]), help=words)


def _row_ids(result: Result, texts: list[str] | None) -> Ints:
    if not texts:
        return NO_IDS
    table, roles = result.table, result.recipe.roles
    names = rows_listed(table, roles, texts)
    return np.unique(table.row_ids[rows_named(table, roles, names)])
