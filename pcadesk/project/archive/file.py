"""Saves and loads `.pcadesk` files. docs/project-format.md describes them."""

import struct
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pcadesk.analysis.model import Model
from pcadesk.base.atomic import replacing, spare_inputs
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, silent
from pcadesk.notices import WORDINGS
from pcadesk.prepare.treatments import settled
from pcadesk.project.archive.container import Damage, Reader, Writer, require
from pcadesk.project.archive.edits import read_edits, write_edits
from pcadesk.project.archive.migrations import VERSION, migrated
from pcadesk.project.archive.tables import read_table, write_table
from pcadesk.project.archive.values import decode, decode_exact, encode
from pcadesk.project.panel import Panel
from pcadesk.project.project import Project
from pcadesk.recipe import SETTINGS, Orientation, Recipe

SUFFIX = ".pcadesk"

_MARK = "pcadesk.json"  # the first member, so that even a cut-off file is known for a project
_CONTENTS = "project.json"
# What the zip module and the decompressor raise for bytes that are not as they should be.
_BROKEN = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


class DamagedModel(PcadeskError):
    """Only the saved model is unsound. The project is whole, and can be fitted again."""

    def __init__(self, path: str | Path, project: Project) -> None:
        super().__init__(
            f"“{Path(path).name}” is damaged, or was edited by hand: its model does not fit its data."
        )
        self.project = project


def is_project(path: str | Path) -> bool:
    """By its suffix or by its first bytes."""
    if Path(path).suffix.lower() == SUFFIX:
        return True
    try:
        if not Path(path).is_file():  # reading would empty a pipe
            return False
        with Path(path).open("rb") as stream:
            head = stream.read(30 + len(_MARK))
    except (OSError, ValueError):
        return False
    return head.startswith(b"PK\x03\x04") and head[30:] == _MARK.encode()


def source_paths(project: Project) -> list[str]:
    """The files that its tables were read from."""
    tables = (project.table, *project.new_samples)
    return [table.source.path for table in tables if table.source and table.source.path]


def save_project(
    path: str | Path, project: Project, models: Mapping[int, Model], progress: Progress = silent
) -> None:
    """`models` are by analysis id, each of this very table and recipe. An analysis may have none."""
    spare_inputs(path, *source_paths(project))
    size = sum(8 * table.n_rows * table.n_columns for table in (project.table, *project.new_samples))
    with replacing(path) as temporary, temporary.open("wb") as stream:
        writer = Writer(stream, size, progress)
        with writer.zip:
            writer.json(_MARK, {"format": "pcadesk", "version": VERSION})
            writer.json(_CONTENTS, _write(project, models.get(project.current), writer))


def load_project(path: str | Path, progress: Progress = silent) -> tuple[Project, dict[int, Model]]:
    name = f"“{Path(path).name}”"
    try:
        with Path(path).open("rb") as stream:
            return _load(Reader(stream, progress), Path(path))
    except FileNotFoundError as error:
        raise PcadeskError(f"There is no file {name} in {Path(path).absolute().parent}.") from error
    except OSError as error:
        raise PcadeskError(f"{name} could not be read: {error.strerror or error}.") from error
    except MemoryError as error:
        raise PcadeskError(f"{name} is damaged, or needs more memory than this computer has.") from error
    except (Damage, RecursionError) as error:
        raise PcadeskError(f"{name} is damaged, or was edited by hand: {str(error).rstrip('.')}.") from error
    except _BROKEN as error:
        raise PcadeskError(f"{name} is damaged or cut off, or is not a pcadesk project.") from error


def _write(project: Project, model: Model | None, writer: Writer) -> dict[str, Any]:
    return {
        "table": write_table(project.table, writer, "table"),
        "new_samples": [
            write_table(t, writer, f"new_samples/{n}") for n, t in enumerate(project.new_samples)
        ],
        "recipe": encode(project.recipe, writer, "recipe"),
        "views": encode(project.views, writer, "views"),
        "panels": encode(project.panels, writer, "panels"),
        "edits": write_edits(project.edits, project.table, writer),
        "model": model and encode(model.to_plain(), writer, "model", exact=True),
    }


def _load(reader: Reader, path: Path) -> tuple[Project, dict[int, Model]]:
    version = _version(reader, f"“{path.name}”")
    plain = reader.json(_CONTENTS)
    whole = type(plain) is dict and set(plain) - {"edits", "panels"} == {
        "table",
        "new_samples",
        "recipe",
        "views",
        "model",
    }
    require(whole and type(plain["new_samples"]) is list, f"{_CONTENTS} has not the entries that it should")
    plain = migrated(plain, version)
    recipe = decode(Recipe, plain["recipe"], reader, "recipe")
    views = decode(Mapping[str, Mapping[str, Any]], plain["views"], reader, "views")
    table = read_table(plain["table"], reader, "table", version)
    new = tuple(
        read_table(each, reader, f"new_samples/{n}", version, table)
        for n, each in enumerate(plain["new_samples"])
    )
    _check_recipe(recipe)
    # A reason only explains a role, so one that this version cannot word is no cause to refuse the file.
    reasons = {column: why for column, why in recipe.roles.reasons.items() if why in WORDINGS}
    edits = read_edits(plain.get("edits", {}), table, reader, version)
    panels = decode(Mapping[str, Panel], plain.get("panels", {}), reader, "panels")
    project = Project.of(table, replace(recipe, roles=replace(recipe.roles, reasons=reasons)))
    project = replace(project, new_samples=new, panels=panels, views=views, edits=edits)
    if plain["model"] is None:
        return project, {}
    try:
        return project, {project.current: Model.from_plain(decode_exact(plain["model"], reader))}
    except (PcadeskError, Damage) as error:
        raise DamagedModel(path, project) from error


def _version(reader: Reader, name: str) -> int:
    if not reader.has(_MARK):
        raise PcadeskError(f"{name} is damaged, or is not a pcadesk project.")
    mark = reader.json(_MARK)
    version = mark.get("version", 0) if type(mark) is dict and mark.get("format") == "pcadesk" else 0
    require(type(version) is int and version >= 1, f"{_MARK} gives no version of the format")
    if version > VERSION:
        raise PcadeskError(
            f"{name} was saved by a newer pcadesk, in format {version}; this one reads up to "
            f"format {VERSION}. Install the newest version to open it."
        )
    return version


def _check_recipe(recipe: Recipe) -> None:
    try:
        for option in SETTINGS.values():
            option.parse(getattr(recipe, option.name))
        for step in recipe.treatments:
            settled(step)
    except PcadeskError as error:
        raise Damage(str(error)) from error
    for ids in (recipe.excluded, recipe.supplementary):
        require(ids.ndim == 1 and (np.diff(ids, prepend=-1) > 0).all(), "a list of rows is out of order")
    if recipe.orientation:
        _check_orientation(recipe.orientation)


def _check_orientation(orientation: Orientation) -> None:
    for vectors in (orientation.eigenvectors, orientation.rotated):
        fits = vectors is None or (vectors.ndim == 2 and vectors.shape[:1] == orientation.column_ids.shape)
        require(fits, "the orientation does not match its columns")
