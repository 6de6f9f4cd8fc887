"""The commands of the window itself, and of the analysis."""

from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from pcadesk.base.words import counted
from pcadesk.data.table import Table
from pcadesk.gui.desk import CHANGES, Command, Desk, always, has_project, has_result, has_selected_rows
from pcadesk.gui.dialogs import messages
from pcadesk.gui.dialogs.manual import show_manual
from pcadesk.gui.dialogs.treatments import TreatmentsDialog
from pcadesk.gui.export.figures import copy_figure, export_figure
from pcadesk.gui.files.choosing import TABLE_FILTERS, choose_existing
from pcadesk.gui.files.documents import Documents
from pcadesk.gui.importing.opening import open_clipboard, open_table
from pcadesk.gui.pages import PAGES, Pages
from pcadesk.plots.parts.new_samples import projected
from pcadesk.project.changes.assignments import blank_project

_Key = QKeySequence.StandardKey


def fill_flips(desk: Desk, menu: QMenu) -> None:
    """A menu of the components to mirror, made afresh each time that it shows."""

    def flip(component: int) -> None:
        if result := desk.session.current:
            label = f"Flip {result.shown.names[component]}"
            desk.apply(label, lambda project: project.with_recipe(orientation=result.flipped(component)))

    def fill() -> None:
        menu.clear()
        if result := desk.session.current:
            for component, name in enumerate(result.shown.names[:20]):
                menu.addAction(name, partial(flip, component))

    menu.aboutToShow.connect(fill)
    menu.setEnabled(has_result(desk))
    for event in (desk.session.on_project, desk.session.on_result):
        event.connect(lambda: menu.setEnabled(has_result(desk)))
    desk.actions["flip"] = menu.menuAction()


def _project_file(desk: Desk, path: Path) -> None:
    """The rows are tried on the model first, so that a file that lacks a column is refused at once."""

    def read(table: Table) -> None:
        if result := desk.session.result:
            done = desk.while_open(lambda _: add(table))
            desk.runner.run("new samples", "Projecting", partial(projected, result, table), done)

    def add(table: Table) -> None:
        desk.apply("Add New Samples", lambda now: replace(now, new_samples=(*now.new_samples, table)))
        desk.say(
            f"Projected {counted(table.n_rows, 'new sample')}. The Outliers tab shows how well they fit."
        )

    open_table(desk, path, then=desk.while_open(read))


def _use_tool(name: str, desk: Desk) -> None:
    desk.tool = name


def _about(desk: Desk) -> None:
    messages.tell(
        desk.window,
        f"pcadesk {version('pcadesk')}\n\nPrincipal component analysis on the desktop.\n"
        "Free under the MIT licence.\n"
        "It is built on Qt and PySide6 (LGPL v3), NumPy, SciPy, pyqtgraph, matplotlib, polars and calamine.\n"
        "It uses no network.",
    )


def _has_selection(desk: Desk) -> bool:
    selection = desk.session.selection
    return len(selection.rows) + len(selection.columns) > 0 or selection.new_sample is not None


def _undo(desk: Desk) -> None:
    """The step that is meant may still be under way."""
    desk.runner.after((CHANGES,), desk.session.undo)


def _can_undo(desk: Desk) -> bool:
    return bool(desk.session.history and desk.session.history.undo_label is not None)


def _can_redo(desk: Desk) -> bool:
    return bool(desk.session.history and desk.session.history.redo_label is not None)


COMMANDS = (
    Command("undo", "&Undo", _undo, _can_undo, _Key.Undo),
    Command("redo", "&Redo", lambda desk: desk.session.redo(), _can_redo, _Key.Redo),
    Command(
        "select_none",
        "Select &None",
        lambda desk: desk.session.select([], []),
        _has_selection,
        "Ctrl+Shift+A",
    ),
    Command(
        "treatments",
        "&Pre-treatments…",
        lambda desk: messages.show(TreatmentsDialog(desk)),
        shortcut="Ctrl+T",
    ),
    Command(
        "new_samples",
        "Project &New Samples…",
        lambda desk: choose_existing(desk, "New samples", TABLE_FILTERS, partial(_project_file, desk)),
        has_result,
        tip="Show the rows of a second file on this model, without changing the model",
    ),
    Command(
        "remove_new_samples",
        "&Remove New Samples",
        lambda desk: desk.apply("Remove New Samples", lambda project: replace(project, new_samples=())),
        lambda desk: has_project(desk) and bool(desk.session.project.new_samples),
    ),
    Command(
        "refit",
        "Calculate &Again",
        lambda desk: desk.session.on_project.emit(),
        shortcut="F9",
        tip="Take up a calculation that was cancelled",
    ),
    Command(
        "pan", "Pa&n", partial(_use_tool, "pan"), shortcut="F6", tip="Drag to move a plot, scroll to zoom"
    ),
    Command("box", "&Box Select", partial(_use_tool, "box"), shortcut="F7", tip="Drag a box to select"),
    Command(
        "lasso", "&Lasso Select", partial(_use_tool, "lasso"), shortcut="F8", tip="Draw a loop to select"
    ),
    Command(
        "export_figure",
        "This &Figure…",
        lambda desk: export_figure(desk, desk.plot_id),
        has_result,
        "Ctrl+Shift+F",
    ),
    Command(
        "copy_figure",
        "Copy Fi&gure",
        lambda desk: copy_figure(desk, desk.plot_id),
        has_result,
        "Ctrl+Shift+P",
    ),
    Command("help", "&Manual", lambda desk: show_manual(desk.window), always, _Key.HelpContents),
    Command("about", "&About pcadesk", _about, always),
    Command("quit", "&Quit", lambda desk: desk.window.close(), always, "Ctrl+Q"),
)


def document_commands(documents: Documents) -> tuple[Command, ...]:
    def start(desk: Desk) -> None:
        documents.when_saved(lambda: desk.session.open(blank_project()))

    def paste(desk: Desk) -> None:
        documents.when_saved(lambda: open_clipboard(desk))

    return (
        Command("new", "&New Table", start, always, _Key.New),
        Command("paste_table", "New Table from the Clip&board", paste, always, "Ctrl+Shift+V"),
    )


def page_commands(pages: Pages) -> tuple[Command, ...]:
    def compare(desk: Desk) -> None:
        desk.session.compare_with(desk.session.selection.rows)
        pages.show_plot("separation")

    def turn_to(title: str, desk: Desk) -> None:
        pages.show_page(title)

    def reset_view(desk: Desk) -> None:
        if panel := pages.current_plot():
            panel.reset_view()

    def enlarge(desk: Desk) -> None:
        if panel := pages.current_plot():
            panel.bar.enlarge.toggle()

    tip = "Keep these rows as a first set, then select a second set to see which variables separate them"
    return (
        Command("compare", "&Compare Other Rows with These", compare, has_selected_rows, tip=tip),
        Command("reset_view", "Reset the &Zoom and Labels", reset_view),
        Command("enlarge", "&Enlarge or Restore This Plot", enlarge, shortcut="Ctrl+Shift+M"),
        *(
            Command(f"page_{n}", title, partial(turn_to, title), shortcut=f"Ctrl+{n + 1}")
            for n, title in enumerate(PAGES)
        ),
    )
