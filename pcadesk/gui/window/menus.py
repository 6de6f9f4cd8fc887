"""The menus and the tool bar: where each command is found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from pcadesk.gui.app.context import AppContext, Command, always
from pcadesk.gui.documents import export, importing
from pcadesk.gui.documents.files.documents import Documents
from pcadesk.gui.panels.plot_heading import plot_menu
from pcadesk.gui.table import command_list as table_commands
from pcadesk.gui.widgets.basic import made
from pcadesk.gui.widgets.icons import icon
from pcadesk.gui.widgets.text import literal, unmnemonic
from pcadesk.gui.widgets.theme import THEMES, use_theme
from pcadesk.gui.window import commands
from pcadesk.gui.window.pages import PAGES, Pages
from pcadesk.gui.window.start import samples

_EXPORTS = (
    "export_reduced export_figure export_workbook export_report - "
    "export_selection export_new_samples export_reconstruction export_data - copy_figure copy_python"
)


def build_menus(
    context: AppContext, documents: Documents, pages: Pages, reset_layout: Callable[[], None]
) -> None:
    context.add(*documents.commands, *importing.COMMANDS, *table_commands.COMMANDS, *export.COMMANDS)
    context.add(*commands.COMMANDS, *commands.document_commands(documents), *commands.page_commands(pages))
    context.add(Command("reset_layout", "&Reset the Layout", lambda _: reset_layout(), always))
    bar = context.window.menuBar()
    commands.fill_flips(context, QMenu("&Flip a Component", bar))
    _file_menu(context, bar.addMenu("&File"), documents)
    context.fill(bar.addMenu("&Edit"), f"undo redo - {table_commands.EDIT_MENU} - select_none")
    context.fill(bar.addMenu("&Data"), f"{table_commands.DATA_MENU} - import_options reload join")
    context.fill(bar.addMenu("&Analysis"), "treatments flip compare - new_samples remove_new_samples - refit")
    _view_menu(context, bar.addMenu("&View"), pages)
    context.fill(bar.addMenu("&Help"), "help about")
    _tool_bar(context)
    context.session.on_project.connect(partial(_name_steps, context))


def _file_menu(context: AppContext, menu: QMenu, documents: Documents) -> None:
    context.fill(menu, "new paste_table open")
    documents.fill_recent(menu.addMenu("Open &Recent"))
    tried = menu.addMenu("Open Sa&mple")
    for sample in samples():
        tried.addAction(sample.title, partial(documents.open, sample.path))
    context.fill(menu, "recover - save save_as")
    context.fill(menu.addMenu("&Export"), _EXPORTS)
    context.fill(menu, "- close quit")


def _view_menu(context: AppContext, menu: QMenu, pages: Pages) -> None:
    context.fill(menu, " ".join(f"page_{number}" for number in range(len(PAGES))))
    plots = plot_menu(menu.addMenu("All &Plots"), pages.show_plot)
    plots.setEnabled(False)
    context.session.on_project.connect(lambda: plots.setEnabled(context.session.is_open))
    context.fill(menu, "enlarge reset_view - pan box lasso -")
    tools, themes, group = QActionGroup(menu), menu.addMenu("&Theme"), QActionGroup(menu)
    for name in ("pan", "box", "lasso"):
        tools.addAction(context.actions[name]).setCheckable(True)
    context.actions[context.tool].setChecked(True)
    for name, words in THEMES.items():
        action = group.addAction(themes.addAction(words, partial(_choose_theme, context, name)))
        action.setCheckable(True)
        action.setChecked(name == context.settings.value("theme", "system"))
    context.fill(menu, "reset_layout")


def _choose_theme(context: AppContext, name: str) -> None:
    context.settings.setValue("theme", name)
    use_theme(name)


def _tool_bar(context: AppContext) -> None:
    bar = context.window.addToolBar("Tools")
    bar.setMovable(False)
    bar.setIconSize(QSize(18, 18))
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.toggleViewAction().setVisible(False)
    for group in ("open save", "undo redo", "pan box lasso", "exclude"):
        for name in group.split():
            action = context.actions[name]
            action.setIcon(icon(name))
            action.setIconText(name.capitalize())
            action.setIconVisibleInMenu(False)
            bar.addAction(action)
        bar.addSeparator()
    exports = made(QToolButton(), text="Export", icon=icon("export"), toolButtonStyle=bar.toolButtonStyle())
    exports.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    exports.setMenu(context.fill(QMenu(exports), _EXPORTS))
    bar.addWidget(exports)
    bar.hide()
    context.session.on_project.connect(lambda: bar.setVisible(context.session.is_open))


def _name_steps(context: AppContext) -> None:
    history = context.session.history
    labels = {"undo": history and history.undo_label, "redo": history and history.redo_label}
    for name, label in labels.items():
        context.actions[name].setText(f"&{name.capitalize()} {unmnemonic(label or '')}".strip())
        context.actions[name].setToolTip(literal(f"{name.capitalize()} {label or ''}"))
