"""Exports tables, in any of the formats that can be written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.progress import Progress
from pcadesk.base.words import counted, shortened
from pcadesk.data.edits.shape import take
from pcadesk.data.table import Table
from pcadesk.formats.writing.files import SUFFIXES, write_table
from pcadesk.gui.desk import Desk
from pcadesk.gui.dialogs import messages
from pcadesk.gui.export.current import export, export_scene
from pcadesk.gui.export.reduced_dialog import ReducedDialog
from pcadesk.gui.files.choosing import Kinds, choose_output
from pcadesk.gui.table.numerals import decimal_mark
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.editing import positions
from pcadesk.report import reduced

COMMA_CSV = "CSV for Excel with decimal commas"


def export_data(desk: Desk) -> None:
    table = desk.session.project.table
    export_table(desk, "data", lambda: table)


def export_selection(desk: Desk) -> None:
    table, ids = desk.session.project.table, desk.session.selection.rows
    rows = np.flatnonzero(table.row_mask(ids))
    export_table(desk, "selection", lambda: take(table, rows, np.arange(table.n_columns)))


def export_reduced(desk: Desk) -> None:
    dialog = ReducedDialog(desk.window, desk.session.project, _kinds(desk))

    def accepted() -> None:
        ids, kinds = dialog.carried_ids(), _kinds(desk, dialog.kind())

        def make(result: Result, path: Path) -> Table:
            return reduced.reduced_table(
                result, positions(result.table.columns_of(ids)), labels=_takes_text(path)
            )

        _export_result(desk, "scores", make, kinds, dialog.transpose())

    dialog.accepted.connect(accepted)
    messages.show(dialog)


def export_new_samples(desk: Desk) -> None:
    def of(table: Table) -> None:
        def make(result: Result, path: Path) -> Table:
            return reduced.projected_table(result, result.project(table), labels=_takes_text(path))

        _export_result(desk, "new samples", make, _kinds(desk))

    tables = desk.session.project.new_samples
    if len(tables) == 1:
        of(tables[0])
    else:
        answers = {f"{n}. {_described(table)}": partial(of, table) for n, table in enumerate(tables, 1)}
        messages.ask(desk.window, "Which new samples should be exported?", answers)


def export_reconstruction(desk: Desk) -> None:
    def of(residuals: bool) -> None:
        def make(result: Result, path: Path) -> Table:
            return reduced.reconstructed_table(result, residuals, labels=_takes_text(path))

        _export_result(desk, "residuals" if residuals else "reconstruction", make, _kinds(desk))

    question = "Export the data as the kept components rebuild them, or what they leave unexplained?"
    messages.ask(
        desk.window, question, {"Reconstruction": partial(of, False), "Residuals": partial(of, True)}
    )


def _takes_text(path: Path) -> bool:
    return path.suffix.lower() != ".npy"


def _described(table: Table) -> str:
    name = Path(table.source.path).name if table.source and table.source.path else "Pasted"
    return f"{shortened(name, 30)} ({counted(table.n_rows, 'row')})"


def export_table(desk: Desk, ending: str, make: Callable[[], Table]) -> None:
    def chosen(path: Path, kind: str) -> None:
        export(desk, path, partial(_write, make, path, _chose(desk, kind), False))

    choose_output(desk, "Export the table", ending, _kinds(desk), chosen)


def _export_result(
    desk: Desk, ending: str, make: Callable[[Result, Path], Table], kinds: Kinds, transpose: bool = False
) -> None:
    def chosen(path: Path, kind: str) -> None:
        decimal = _chose(desk, kind)

        def work(scene: Scene, progress: Progress) -> None:
            _write(partial(make, scene.result, path), path, decimal, transpose, progress)

        export_scene(desk, path, work)

    choose_output(desk, f"Export the {ending}", ending, kinds, chosen)


def _write(make: Callable[[], Table], path: Path, decimal: str, transpose: bool, progress: Progress) -> None:
    write_table(make(), path, transpose=transpose, decimal=decimal, progress=progress)


def _chose(desk: Desk, kind: str) -> str:
    """Remembers the kind of file for next time, and gives its decimal mark."""
    desk.settings.setValue("export/table", kind)
    return "," if kind == COMMA_CSV else "."


def _kinds(desk: Desk, first: str = "") -> dict[str, str]:
    """The one used last comes first; before that, the CSV that this user's Excel opens."""
    csv = [SUFFIXES[".csv"], COMMA_CSV]
    if decimal_mark() == ",":
        csv.reverse()
    kinds = dict.fromkeys(csv, ".csv") | {words: suffix for suffix, words in SUFFIXES.items()}
    first = first or str(desk.settings.value("export/table", ""))
    return {first: kinds[first]} | kinds if first in kinds else kinds
