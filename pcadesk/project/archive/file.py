"""Saves and loads `.pcadesk` files. docs/project-format.md describes them."""

import struct
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from pcadesk.analysis.model import Model
from pcadesk.base.atomic import flushed_stream, replacing, spare_inputs
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, silent
from pcadesk.base.translation import tr
from pcadesk.base.words import quoted
from pcadesk.project.archive.container import Damage, Reader, Writer, require
from pcadesk.project.archive.contents import ProjectEntry, read_project, write_project
from pcadesk.project.archive.migrations import VERSION, migrated
from pcadesk.project.archive.models import ModelEntry, model_of
from pcadesk.project.archive.paths import MARK, source_paths
from pcadesk.project.archive.schema import Unknown, decode, encode
from pcadesk.project.project import Project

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
    """Only saved models are unsound. The project is whole, and those analyses can be fitted again."""

    def __init__(
        self,
        path: str | Path,
        project: Project,
        models: Mapping[int, Model] = {},
        damaged: Sequence[int] = (),
    ) -> None:
        """`models` are the sound ones, and `damaged` the ids of the analyses whose models are not."""
        names = [project.analysis_of(analysis_id).name for analysis_id in damaged]
        if names and len(project.analyses) > 1:
            message = tr(
                "“{name}” is damaged, or was edited by hand: the model of {analyses} does not fit its data.",
                name=Path(path).name,
                analyses=quoted(names),
            )
        else:
            message = tr(
                "“{name}” is damaged, or was edited by hand: its model does not fit its data.",
                name=Path(path).name,
            )
        super().__init__(message)
        self.project, self.models, self.damaged = project, dict(models), damaged


def save_project(
    path: str | Path, project: Project, models: Mapping[int, Model], progress: Progress = silent
) -> None:
    """`models` are by analysis id, each of this very table and recipe. An analysis may have none."""
    spare_inputs(path, *source_paths(project))
    size = sum(8 * table.n_rows * table.n_columns for table in (project.table, *project.new_samples))
    with replacing(path) as temporary, flushed_stream(temporary) as stream:
        writer = Writer(stream, size, progress)
        with writer.zip:
            writer.json(MARK, {"format": "pcadesk", "version": VERSION})
            writer.json(_CONTENTS, encode(write_project(project, models, writer), writer))


def load_project(path: str | Path, progress: Progress = silent) -> tuple[Project, dict[int, Model]]:
    name = Path(path).name
    try:
        with Path(path).open("rb") as stream:
            return _load(Reader(stream, progress), Path(path))
    except FileNotFoundError as error:
        raise PcadeskError(
            tr("There is no file “{name}” in {folder}.", name=name, folder=Path(path).absolute().parent)
        ) from error
    except OSError as error:
        raise PcadeskError(
            tr("“{name}” could not be read: {cause}.", name=name, cause=error.strerror or error)
        ) from error
    except MemoryError as error:
        raise PcadeskError(
            tr("“{name}” is damaged, or needs more memory than this computer has.", name=name)
        ) from error
    except Unknown as error:
        raise PcadeskError(
            tr(
                "“{name}” needs a newer pcadesk: it uses {feature}, which this one does not know. Install "
                "the newest version to open it.",
                name=name,
                feature=error,
            )
        ) from error
    except (Damage, RecursionError) as error:
        raise PcadeskError(
            tr(
                "“{name}” is damaged, or was edited by hand: {detail}.",
                name=name,
                detail=str(error).rstrip("."),
            )
        ) from error
    except _BROKEN as error:
        raise PcadeskError(
            tr("“{name}” is damaged or cut off, or is not a pcadesk project.", name=name)
        ) from error


def _load(reader: Reader, path: Path) -> tuple[Project, dict[int, Model]]:
    version = _version(reader, path.name)
    entry = decode(migrated(reader.json(_CONTENTS), version), ProjectEntry, reader)
    project, models, damaged = read_project(entry, reader, version), {}, []
    for analysis in entry.analyses:
        try:
            if analysis.model is not None:
                models[analysis.id] = model_of(decode(analysis.model, ModelEntry, reader))
        except (Damage, *_BROKEN):
            damaged.append(analysis.id)
    if damaged:
        raise DamagedModel(path, project, models, damaged)
    return project, models


def _version(reader: Reader, name: str) -> int:
    if not reader.has(MARK):
        raise PcadeskError(tr("“{name}” is damaged, or is not a pcadesk project.", name=name))
    mark = reader.json(MARK)
    version = mark.get("version", 0) if type(mark) is dict and mark.get("format") == "pcadesk" else 0
    is_version = type(version) is int and version >= 1
    require(is_version, f"{MARK} gives no version of the format")  # not shown
    if version > VERSION:
        raise PcadeskError(
            tr(
                "“{name}” was saved by a newer pcadesk, in format {version}; this one reads up to format "
                "{newest}. Install the newest version to open it.",
                name=name,
                version=version,
                newest=VERSION,
            )
        )
    return version
