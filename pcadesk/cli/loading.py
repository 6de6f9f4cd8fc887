"""From a command's arguments to a Project and its Result."""

import re
from argparse import Namespace
from collections.abc import Collection, Iterator
from pathlib import Path

from pcadesk.analysis.analyse import analyse, restore
from pcadesk.analysis.choices import Name, labels_in, revised
from pcadesk.analysis.model import Model
from pcadesk.analysis.result import Result
from pcadesk.api import flipped
from pcadesk.base.atomic import spare_inputs
from pcadesk.base.errors import PcadeskError
from pcadesk.cli import console
from pcadesk.cli.arguments import ROLE_FLAGS, reading
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Roles
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.formats.read import read_table
from pcadesk.prepare.starting import GENERAL, kind_of
from pcadesk.prepare.treatments import spelled
from pcadesk.project.archive.file import is_project, load_project
from pcadesk.project.project import Project
from pcadesk.recipe import SETTINGS, Recipe


def opened(path: str, options: ReadOptions) -> tuple[Project, Model | None]:
    """A project as it was saved, or a table with its roles guessed."""
    with console.progress_bar("Reading") as progress:
        if not is_project(path):
            table = read_table(path, options, progress)
            return Project.of(table, Recipe(guess_roles(table))), None
        if options != ReadOptions():
            raise PcadeskError(
                f"“{Path(path).name}” is a project: its table is already read, and takes no reading options."
            )
        project, models = load_project(path, progress)
        return project, models.get(project.current)


def fitted(project: Project, model: Model | None) -> Result:
    table, recipe = project.table, project.recipe
    with console.progress_bar("Fitting") as progress:
        return restore(table, recipe, model, progress) if model else analyse(table, recipe, progress)


def analysed(arguments: Namespace) -> tuple[Project, Result]:
    """Reads FILE, fits it with the options given, and prints the notices."""
    project, model = opened(arguments.file, reading(arguments))
    recipe = _with_settings(with_roles(project, arguments), project.table, arguments)
    if arguments.scale is None and not is_project(arguments.file):
        recipe = _with_starting_recipe(recipe, project.table, keep_treatments=arguments.treat is not None)
    result = fitted(project.using(recipe), model if recipe is project.recipe else None)
    result = flipped(result, [name.strip() for text in arguments.flip or () for name in text.split(",")])
    console.note(result.notices)
    return project.using(result.recipe), result


def check_output(out: str | Path, *inputs: str | Path | None) -> None:
    """Refuses, before any work is done, an output that would replace an input or that has nowhere to go."""
    spare_inputs(out, *inputs)
    try:
        folder, is_folder = Path(out).absolute().parent, Path(out).is_dir()
        if is_folder or not folder.is_dir():
            raise PcadeskError(f"“{out}” is a folder." if is_folder else f"There is no folder “{folder}”.")
    except OSError as error:
        raise PcadeskError(f"“{out}” cannot be written: {error.strerror or error}.") from error


def with_roles(project: Project, arguments: Namespace) -> Recipe:
    table = project.table
    roles = {
        name: role for role in ROLE_FLAGS for name in columns_named(table, getattr(arguments, f"role_{role}"))
    }
    return revised(project.recipe, table, roles=roles)


def columns_named(table: Table, texts: list[str] | None) -> list[Name]:
    return list(_names(texts, set(table.names), table.n_columns, "column")) if texts else []


def rows_listed(table: Table, roles: Roles, texts: list[str] | None) -> list[Name]:
    return list(_names(texts, labels_in(table, roles), table.n_rows, "row")) if texts else []


def _with_settings(recipe: Recipe, table: Table, arguments: Namespace) -> Recipe:
    settings = {option.name: getattr(arguments, option.name) for option in SETTINGS.values()}
    excluded = rows_listed(table, recipe.roles, arguments.exclude) or None
    extra = rows_listed(table, recipe.roles, arguments.supplementary_rows) or None
    return revised(recipe, table, treat=arguments.treat, exclude=excluded, supplementary=extra, **settings)


def _with_starting_recipe(recipe: Recipe, table: Table, keep_treatments: bool) -> Recipe:
    """The window shows the starting recipe in its sidebar. Here it has to be said."""
    kind = kind_of(table, recipe.roles)
    recipe = kind.start.applied_to(recipe, keep_treatments)
    if kind is not GENERAL:
        steps = [] if keep_treatments else [f"--treat {spelled(step)}" for step in recipe.treatments]
        options = " ".join([*steps, f"--scale {recipe.scale}"])
        console.note(
            [f"The variables look like {kind.noun}, so this is used: {options}. Give --scale to choose."]
        )
    return recipe


def _names(texts: list[str], known: Collection[str], count: int, noun: str) -> Iterator[Name]:
    """A text that is a name is taken whole. Any other lists names, numbers from 1 and ranges of them."""
    for text in texts:
        for piece in [text] if text in known else map(str.strip, text.split(",")):
            numbers = None if piece in known else re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", piece)
            if not numbers:
                yield piece
                continue
            first, last = sorted([int(numbers[1]), int(numbers[2] or numbers[1])])
            if first < 1 or last > count:
                raise PcadeskError(f"There is no {noun} {piece}: they are numbered from 1 to {count:,}.")
            yield from range(first - 1, last)
