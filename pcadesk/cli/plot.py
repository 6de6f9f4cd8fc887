"""`pcadesk plot`: writes a figure, with each plot's declared options as flags."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from typing import Any

import numpy as np

from pcadesk.analysis.choices import column_named, rows_named
from pcadesk.analysis.result import Result
from pcadesk.base.arrays import NO_IDS, Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.options import Option, settle
from pcadesk.base.progress import part
from pcadesk.base.words import listed, quoted
from pcadesk.cli import console
from pcadesk.cli.arguments import Parser, add_input, flag_of
from pcadesk.cli.loading import analysed, check_output, columns_named, rows_listed
from pcadesk.cli.styling import add_style_flags, styled_figure
from pcadesk.data.annotations import annotation_names
from pcadesk.data.roles import Role
from pcadesk.figure.style.texts import TITLES
from pcadesk.formats.writing.files import suffix_of
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.groups import group_key
from pcadesk.plots.parts.plot import Plot, Scene
from pcadesk.project.archive.file import source_paths
from pcadesk.report.figure_file import OPTIONS, PRESETS, SUFFIXES, Paper, write_figure
from pcadesk.report.font_notices import watching_fonts

_METAVARS = {
    "integer": "N",
    "component": "N",
    "number": "X",
    "text": "TEXT",
    "column": "COLUMN",
    "annotation": "ANNOTATION",
}
_EVERY = {option.name: option for plot in reversed(PLOTS.values()) for option in plot.options}


def run(words: list[str]) -> None:
    arguments = _parser().parse_args(words)
    plot, paper = PLOTS[arguments.kind], _paper(arguments)
    given = _given(plot, arguments)
    check_output(arguments.output, arguments.file)
    suffix_of(arguments.output, SUFFIXES)
    found = analysed(arguments, to_show=True)
    project, result = found.project, found.result
    check_output(arguments.output, *source_paths(project))
    changes = _changes(result, plot, given, arguments)
    with console.progress_bar("Drawing") as progress, watching_fonts() as lacking:
        rows, compared = (_row_ids(result, texts) for texts in (arguments.rows, arguments.versus))
        scene = Scene(project, result, rows, compared, part(progress, 0, 0.5))
        figure = styled_figure(plot, scene, changes, arguments)
        if figure.message and result.has_scores and plot.follows_selection and not len(rows):
            raise PcadeskError(f"The {plot.id} plot is of chosen rows. Name them with --rows.")
        write_figure(figure, arguments.output, paper, part(progress, 0.5, 1))
    console.note(lacking.sentences)


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="pcadesk plot",
        usage="pcadesk plot FILE KIND -o OUT [options]",
        description="Writes a figure. A project's plots look as they did when it was saved.",
        epilog="kinds:\n" + console.aligned((f"  {plot.id}", plot.title) for plot in PLOTS.values()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help=f"a file: {', '.join(SUFFIXES)}")
    paper, plots = parser.add_argument_group("the figure"), parser.add_argument_group("plots")
    add_input(parser)
    parser.add_argument("kind", metavar="KIND", choices=PLOTS, help="one of the kinds listed at the end")
    paper.add_argument("--preset", choices=PRESETS, help="A width, a height and a font size together.")
    for option in OPTIONS:
        _add_flag(paper, option, "" if option.kind == "flag" else f"Default: {option.default:g}.")
    add_style_flags(parser.add_argument_group("style"), _add_flag)
    for key in TITLES:
        paper.add_argument(flag_of(key), metavar="TEXT", help='In place of its own; "" for none.')
    plots.add_argument("--hide", action="append", metavar="GROUP", help="A group to hide. Repeatable.")
    plots.add_argument(
        "--rows", action="append", help="The rows that a plot is about: labels, or numbers from 1."
    )
    plots.add_argument("--versus", action="append", metavar="ROWS", help="Those that they are set against.")
    for name, option in sorted(_EVERY.items()):
        users = [plot.id for plot in PLOTS.values() if any(own.name == name for own in plot.options)]
        _add_flag(plots, option, f"For {', '.join(users)}.")
    return parser


def _add_flag(group: Any, option: Option, more: str) -> None:
    words = f"{option.help or option.label + '.'} {more}".replace("%", "%%")
    if option.kind == "flag":
        group.add_argument(flag_of(option.name), action=BooleanOptionalAction, help=words)
    else:
        values = [_METAVARS[option.kind]] if option.kind in _METAVARS else []
        group.add_argument(flag_of(option.name), metavar="|".join([*values, *option.choices]), help=words)


def _paper(arguments: Namespace) -> Paper:
    preset = PRESETS[arguments.preset][1:] if arguments.preset else ()
    values = dict(zip(("width", "height", "font_size"), preset, strict=False))
    values |= {o.name: value for o in OPTIONS if (value := getattr(arguments, o.name)) is not None}
    paper = Paper(**settle(OPTIONS, values, "A figure"))
    paper.check()
    return paper


def _given(plot: Plot, arguments: Namespace) -> dict[str, Any]:
    """The flags that were set, checked."""
    given = {name: value for name in _EVERY if (value := getattr(arguments, name)) is not None}
    own = {option.name: option for option in plot.options}
    names = list(given)
    if not plot.follows_selection:
        names += [name for name in ("rows", "versus") if getattr(arguments, name)]
    for name in names:
        if name not in own:
            known = (
                f"Its own are {listed(list(map(flag_of, own)), most=len(own))}." if own else "It has none."
            )
            raise PcadeskError(f"The {plot.id} plot has no option {flag_of(name)}. {known}")
    return {name: own[name].parse(value) for name, value in given.items()}


def _changes(result: Result, plot: Plot, given: dict[str, Any], arguments: Namespace) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for option in plot.options:
        if option.name in given:
            changes[option.name] = _in_terms_of(result, option, given[option.name])
            if option.kind == "component" or option.name in plot.moves_axes:
                changes |= {"zoom": None, "moved": None}
    for key in TITLES:
        if getattr(arguments, key) is not None:
            changes |= {key: getattr(arguments, key), f"{key}_was": None}
    if arguments.hide:
        changes["hidden"] = [key for level in arguments.hide for key in _group_keys(result, level)]
    return changes


def _in_terms_of(result: Result, option: Option, value: Any) -> Any:
    """A plot passes over a saved setting that no longer fits. One that was just typed deserves a message."""
    if option.kind == "component" and not 1 <= value <= result.n_computed:
        raise PcadeskError(f"There is no component {value} to plot: they run from 1 to {result.n_computed}.")
    if not option.applies(result.table, result.recipe):
        raise PcadeskError(f"{flag_of(option.name)} needs {option.needs}, and this table has none.")
    if option.kind == "annotation" and value not in option.choices:
        return _annotation(result, option, value)
    if option.kind != "column" or value in option.choices:
        return value
    table = result.table
    column = column_named(table, columns_named(table, [value])[0])
    if option.columns == "numbers" and not table.is_number[column]:
        raise PcadeskError(f"{flag_of(option.name)} needs numbers, and “{table.names[column]}” holds text.")
    return int(table.column_ids[column])


def _annotation(result: Result, option: Option, name: str) -> str:
    names = annotation_names(result.table, only_numbers=option.columns == "numbers")
    if name not in names:
        raise PcadeskError(f"{flag_of(option.name)} takes one of {quoted(names, most=30)}, not “{name}”.")
    return name


def _group_keys(result: Result, level: str) -> list[str]:
    table = result.table
    columns = np.union1d(result.recipe.roles.columns(table, Role.GROUP), np.flatnonzero(~table.is_number))
    holding = [column for column in columns.tolist() if level in table.texts(column).levels]
    if not holding:
        raise PcadeskError(f"There is no group “{level}” to hide.")
    return [group_key(int(table.column_ids[column]), level) for column in holding]


def _row_ids(result: Result, texts: list[str] | None) -> Ints:
    if not texts:
        return NO_IDS
    table, roles = result.table, result.recipe.roles
    names = rows_listed(table, roles, texts)
    return np.unique(table.row_ids[rows_named(table, roles, names)])
