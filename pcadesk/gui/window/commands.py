"""The commands of the window itself, and of the analysis."""

from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from pcadesk.base.translation import tr
from pcadesk.gui.app.conditions import has_samples, has_scores
from pcadesk.gui.app.context import AppContext, Command, always, has_project, has_selected_rows
from pcadesk.gui.app.report_commands import add_to_report
from pcadesk.gui.app.reversing import ask_ranking
from pcadesk.gui.app.spss import as_preferred
from pcadesk.gui.documents.export.figures import copy_figure, export_figure
from pcadesk.gui.documents.export.panels import add_panel
from pcadesk.gui.documents.files.documents import Documents
from pcadesk.gui.documents.importing.opening import open_clipboard
from pcadesk.gui.panels.plot_panel import PlotPanel
from pcadesk.gui.sidebar.treatments_dialog import ask_treatments
from pcadesk.gui.widgets import messages
from pcadesk.gui.window.manual import Manual
from pcadesk.gui.window.pages import TABS, Pages
from pcadesk.project.changes.assignments import blank_project

_Key = QKeySequence.StandardKey


def _use_tool(name: str, context: AppContext) -> None:
    context.tool = name


def _about(context: AppContext) -> None:
    from importlib.metadata import version  # slow to import

    messages.tell(
        context.window,
        tr(
            "pcadesk {version}\n\nPrincipal component analysis on the desktop.\n"
            "Free under the MIT licence.\n"
            "It is built on Qt and PySide6 (LGPL v3), NumPy, SciPy, pyqtgraph, matplotlib, "
            "polars and calamine.\n"
            "It uses no network.",
            version=version("pcadesk"),
        ),
    )


def _may_treat(context: AppContext) -> bool:
    return has_samples(context) or (has_project(context) and bool(context.session.project.recipe.treatments))


def _has_selection(context: AppContext) -> bool:
    selection = context.session.selection
    return len(selection.rows) + len(selection.columns) > 0


def _can_undo(context: AppContext) -> bool:
    return bool(context.session.history and context.session.history.undo_label is not None)


def _can_redo(context: AppContext) -> bool:
    return bool(context.session.history and context.session.history.redo_label is not None)


COMMANDS = (
    Command(
        "undo", tr("&Undo"), lambda context: context.after_changes(context.session.undo), _can_undo, _Key.Undo
    ),
    Command(
        "redo", tr("&Redo"), lambda context: context.after_changes(context.session.redo), _can_redo, _Key.Redo
    ),
    Command(
        "select_none",
        tr("Select &None"),
        lambda context: context.session.select([], []),
        _has_selection,
        "Ctrl+Shift+A",
    ),
    Command(
        "treatments",
        tr("&Pre-treatments…"),
        ask_treatments,
        _may_treat,
        shortcut="Ctrl+T",
    ),
    Command(
        "refit",
        tr("Calculate &Again"),
        lambda context: context.session.on_project.emit(),
        shortcut="F9",
        tip=tr("Take up a calculation that was cancelled"),
    ),
    Command(
        "pan",
        tr("Pa&n"),
        partial(_use_tool, "pan"),
        shortcut="F6",
        tip=tr("Drag to move a plot, scroll to zoom"),
    ),
    Command(
        "box", tr("&Box Select"), partial(_use_tool, "box"), shortcut="F7", tip=tr("Drag a box to select")
    ),
    Command(
        "lasso",
        tr("&Lasso Select"),
        partial(_use_tool, "lasso"),
        shortcut="F8",
        tip=tr("Draw a loop to select"),
    ),
    Command("about", tr("&About pcadesk"), _about, always),
    Command("quit", tr("&Quit"), lambda context: context.window.close(), always, "Ctrl+Q"),
)


def manual_command(window: QWidget) -> Command:
    manual = cache(lambda: Manual(window))  # made when it is first needed

    def show(_: AppContext) -> None:
        messages.fit_screen(manual())
        manual().show()
        manual().raise_()

    return Command("help", tr("&Manual"), show, always, _Key.HelpContents)


def document_commands(documents: Documents) -> tuple[Command, ...]:
    def start(context: AppContext) -> None:
        documents.when_saved(lambda: context.session.open(as_preferred(blank_project(), context.settings)))

    def paste(context: AppContext) -> None:
        documents.when_saved(lambda: open_clipboard(context))

    return (
        Command("new", tr("&New Table"), start, always, _Key.New),
        Command("paste_table", tr("New Table from the Clip&board"), paste, always, "Ctrl+Shift+V"),
    )


def _report_figure(panel: PlotPanel) -> None:
    add_to_report(panel.context, "plot", panel.plot.id, panel.analysis_id, panel.saved)


def page_commands(pages: Pages) -> tuple[Command, ...]:
    def compare(context: AppContext) -> None:
        context.session.compare_with(context.session.target_rows)
        pages.show_plot("separation")

    def rank(context: AppContext) -> None:
        ask_ranking(
            context, lambda: pages.show_table("composite" if has_samples(context) else "indicator_weights")
        )

    def show_tab(tab_id: str, context: AppContext) -> None:
        pages.show_page(tab_id)

    def reset_view(context: AppContext) -> None:
        if panel := pages.current.current_plot:
            panel.reset_view()

    def enlarge(context: AppContext) -> None:
        if panel := pages.current.current_plot:
            panel.bar.enlarge.toggle()

    def of_figure(run: Callable[[PlotPanel], object], context: AppContext) -> None:
        run(pages.figure_panel)

    def has_figure(context: AppContext) -> bool:
        return any(map(context.session.fresh, context.session.in_view))

    tip = tr("Keep these rows as a first set, then select a second set to see which variables separate them")
    return (
        Command("compare", tr("&Compare Other Rows with These"), compare, has_selected_rows, tip=tip),
        Command(
            "rank",
            tr("Ran&k by Composite Score…"),
            rank,
            tip=tr("Choose the version, and where less is better"),
        ),
        Command("show_ranking", tr("Bar Chart"), lambda _: pages.show_plot("ranking"), has_scores),
        Command("reset_view", tr("Reset the &Zoom and Labels"), reset_view),
        Command("enlarge", tr("&Enlarge or Restore This Plot"), enlarge, shortcut="Ctrl+Shift+M"),
        Command(
            "export_figure",
            tr("Save This &Figure…"),
            partial(of_figure, export_figure),
            has_figure,
            "Ctrl+Shift+F",
        ),
        Command(
            "style_figure",
            tr("Figure St&yle and Texts…"),
            partial(of_figure, partial(export_figure, to_style=True)),
            has_figure,
        ),
        Command(
            "panel_figure", tr("Add to the Figure of Pa&nels"), partial(of_figure, add_panel), has_figure
        ),
        Command("report_figure", tr("Add to the &Report"), partial(of_figure, _report_figure), has_figure),
        Command(
            "copy_figure", tr("Copy Fi&gure"), partial(of_figure, copy_figure), has_figure, "Ctrl+Shift+P"
        ),
        *(
            Command(
                f"tab_{tab_id}",
                tab.title,
                partial(show_tab, tab_id),
                tab.applies,
                f"Ctrl+{n % 10}" if n <= 10 and tab.is_numbered else "",
            )
            for n, (tab_id, tab) in zip(
                accumulate(int(tab.is_numbered) for tab in TABS.values()), TABS.items(), strict=True
            )
        ),
    )
