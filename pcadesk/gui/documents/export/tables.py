"""Exports tables, in any of the formats that can be written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr, tr_as
from pcadesk.data.edits.shape import take
from pcadesk.data.table import Table
from pcadesk.formats.writing.excel_changes import changed_by_excel
from pcadesk.formats.writing.files import SUFFIXES, write_table
from pcadesk.gui.app.context import AppContext
from pcadesk.gui.documents.choosing import FileKind, choose_output, with_first
from pcadesk.gui.documents.export.current import export, export_scene
from pcadesk.gui.documents.export.reduced_dialog import ReducedDialog
from pcadesk.gui.documents.writing import write
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.numerals import decimal_mark
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.changes.editing import positions
from pcadesk.report import reduced
from pcadesk.report.data_file import write_data
from pcadesk.results.tables.building import translated
from pcadesk.results.tables.treated import TREATED

_COMMA_CSV = FileKind("csv_comma", tr("CSV for Excel with decimal commas"), ".csv")


def export_data(context: AppContext) -> None:
    def choose() -> None:
        table = context.session.project.table
        _export_data(context, tr_as("in the name of a file", "data"), lambda: table)

    context.after_changes(choose)


def export_selection(context: AppContext) -> None:
    ids = context.session.target_rows

    def choose() -> None:
        table = context.session.project.table
        rows = np.flatnonzero(table.row_mask(ids))
        _export_data(
            context,
            tr_as("in the name of a file", "selection"),
            lambda: take(table, rows, np.arange(table.n_columns)),
        )

    context.after_edits(choose)


def _export_data(context: AppContext, ending: str, make: Callable[[], Table]) -> None:
    def chosen(path: Path, kind: FileKind) -> None:
        decimal = _remember_kind(context, kind)

        def done(second: Path | None) -> None:
            if second:
                names = {"name": path.name, "second": second.name}
                context.say(
                    tr("Exported “{name}”, and the annotations of its columns as “{second}”.", **names)
                )
            else:
                context.say(tr("Exported “{name}”.", name=path.name))

        write(
            context, tr("Exporting"), path, lambda progress: write_data(make(), path, decimal, progress), done
        )

    choose_output(context, tr("Export the table"), ending, _kinds(context), chosen)


def export_reduced(context: AppContext) -> None:
    dialog = ReducedDialog(context.window, context.session.project, _kinds(context))

    def accepted() -> None:
        ids, derived = dialog.carried_ids(), dialog.carried_derived()
        kinds = _kinds(context, dialog.kind().id)

        def make(result: Result, path: Path) -> Table:
            carry = [*positions(result.table.columns_of(ids)).tolist(), *derived]
            return reduced.reduced_table(result, carry, labels=_takes_text(path))

        _export_result(
            context,
            tr("Export the scores"),
            tr_as("in the name of a file", "scores"),
            make,
            kinds,
            dialog.transpose(),
        )

    dialog.accepted.connect(accepted)
    messages.show(dialog)


def export_new_samples(context: AppContext) -> None:
    def make(result: Result, path: Path) -> Table:
        return reduced.new_samples_table(result, labels=_takes_text(path))

    _export_result(
        context,
        tr("Export the new samples"),
        tr_as("in the name of a file", "new samples"),
        make,
        _kinds(context),
    )


def export_treated(context: AppContext) -> None:
    kinds = [kind for kind in _kinds(context) if kind.id != "npy"]
    _export_result(
        context,
        tr("Export the pre-treated data"),
        tr_as("in the name of a file", "pre-treated data"),
        lambda result, _: TREATED.make(result).table,
        kinds,
    )


def export_reconstruction(context: AppContext) -> None:
    def of(residuals: bool) -> None:
        def make(result: Result, path: Path) -> Table:
            return reduced.reconstructed_table(result, residuals, labels=_takes_text(path))

        if residuals:
            title, ending = tr("Export the residuals"), tr_as("in the name of a file", "residuals")
        else:
            title, ending = tr("Export the reconstruction"), tr_as("in the name of a file", "reconstruction")
        _export_result(context, title, ending, make, _kinds(context))

    question = tr("Export the data as the kept components rebuild them, or what they leave unexplained?")
    messages.ask(
        context.window,
        question,
        {tr("Reconstruction"): partial(of, False), tr("Residuals"): partial(of, True)},
    )


def _takes_text(path: Path) -> bool:
    return path.suffix.lower() != ".npy"


def export_table(context: AppContext, ending: str, make: Callable[[], Table]) -> None:
    """A table of results, with the words that it has on screen."""

    def chosen(path: Path, kind: FileKind) -> None:
        decimal = _remember_kind(context, kind)
        export(context, path, partial(_write, lambda: translated(make()), path, decimal, False))

    choose_output(context, tr("Export the table"), ending, _kinds(context), chosen)


def _export_result(
    context: AppContext,
    title: str,
    ending: str,
    make: Callable[[Result, Path], Table],
    kinds: list[FileKind],
    transpose: bool = False,
) -> None:
    def chosen(path: Path, kind: FileKind) -> None:
        decimal = _remember_kind(context, kind)

        def work(scene: Scene, progress: Progress) -> None:
            _write(partial(make, scene.result, path), path, decimal, transpose, progress)

        export_scene(context, path, work)

    choose_output(context, title, ending, kinds, chosen)


def _write(make: Callable[[], Table], path: Path, decimal: str, transpose: bool, progress: Progress) -> None:
    write_table(make(), path, transpose=transpose, decimal=decimal, progress=progress)


def _remember_kind(context: AppContext, kind: FileKind) -> str:
    """Remembers the kind of file for next time, and gives its decimal mark."""
    context.settings.setValue("export/table", kind.id)
    return "," if kind is _COMMA_CSV else "."


def _kinds(context: AppContext, first_id: str = "") -> list[FileKind]:
    """The one used last comes first; before that, the CSV that this user's Excel opens.

    A workbook comes before any text file whose labels Excel would change.
    """
    kinds = [FileKind(suffix.lstrip("."), title, suffix) for suffix, title in SUFFIXES.items()]
    kinds = with_first(kinds, "csv")
    kinds.insert(0 if decimal_mark() == "," else 1, _COMMA_CSV)
    kinds = with_first(kinds, first_id or context.settings.value("export/table"))
    if first_id or kinds[0].suffix not in (".csv", ".tsv", ".txt"):
        return kinds
    if label := changed_by_excel(context.session.project.table):
        workbook = FileKind(
            "xlsx", tr("Excel workbook, which keeps “{label}” as it is", label=label), ".xlsx"
        )
        return [workbook, *(kind for kind in kinds if kind.id != "xlsx")]
    return kinds
