"""The menus and the tool bar: where each command is found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

from pcadesk.gui import commands, export, importing
from pcadesk.gui.desk import Command, Desk, always
from pcadesk.gui.files.documents import Documents
from pcadesk.gui.icons import icon
from pcadesk.gui.pages import PAGES, Pages
from pcadesk.gui.panels.plot_heading import plot_menu
from pcadesk.gui.start import samples
from pcadesk.gui.table import commands as table_commands
from pcadesk.gui.text import literal, unmnemonic
from pcadesk.gui.theme import THEMES, use_theme
from pcadesk.gui.widgets import made

_EXPORTS = (
    "export_reduced export_figure export_workbook export_report - "
    "export_selection export_new_samples export_reconstruction export_data - copy_figure copy_python"
)


def build_menus(desk: Desk, documents: Documents, pages: Pages, reset_layout: Callable[[], None]) -> None:
    desk.add(*documents.commands, *importing.COMMANDS, *table_commands.COMMANDS, *export.COMMANDS)
    desk.add(*commands.COMMANDS, *commands.document_commands(documents), *commands.page_commands(pages))
    desk.add(Command("reset_layout", "&Reset the Layout", lambda _: reset_layout(), always))
    bar = desk.window.menuBar()
    commands.fill_flips(desk, QMenu("&Flip a Component", bar))
    _file_menu(desk, bar.addMenu("&File"), documents)
    desk.fill(bar.addMenu("&Edit"), f"undo redo - {table_commands.EDIT_MENU} - select_none")
    desk.fill(bar.addMenu("&Data"), f"{table_commands.DATA_MENU} - import_options reload join")
    desk.fill(bar.addMenu("&Analysis"), "treatments flip compare - new_samples remove_new_samples - refit")
    _view_menu(desk, bar.addMenu("&View"), pages)
    desk.fill(bar.addMenu("&Help"), "help about")
    _tool_bar(desk)
    desk.session.on_project.connect(partial(_name_steps, desk))


def _file_menu(desk: Desk, menu: QMenu, documents: Documents) -> None:
    desk.fill(menu, "new paste_table open")
    documents.fill_recent(menu.addMenu("Open &Recent"))
    tried = menu.addMenu("Open Sa&mple")
    for sample in samples():
        tried.addAction(sample.title, partial(documents.open, sample.path))
    desk.fill(menu, "recover - save save_as")
    desk.fill(menu.addMenu("&Export"), _EXPORTS)
    desk.fill(menu, "- close quit")


def _view_menu(desk: Desk, menu: QMenu, pages: Pages) -> None:
    desk.fill(menu, " ".join(f"page_{number}" for number in range(len(PAGES))))
    plots = plot_menu(menu.addMenu("All &Plots"), pages.show_plot)
    plots.setEnabled(False)
    desk.session.on_project.connect(lambda: plots.setEnabled(desk.session.is_open))
    desk.fill(menu, "enlarge reset_view - pan box lasso -")
    tools, themes, group = QActionGroup(menu), menu.addMenu("&Theme"), QActionGroup(menu)
    for name in ("pan", "box", "lasso"):
        tools.addAction(desk.actions[name]).setCheckable(True)
    desk.actions[desk.tool].setChecked(True)
    for name, words in THEMES.items():
        action = group.addAction(themes.addAction(words, partial(_choose_theme, desk, name)))
        action.setCheckable(True)
        action.setChecked(name == desk.settings.value("theme", "system"))
    desk.fill(menu, "reset_layout")


def _choose_theme(desk: Desk, name: str) -> None:
    desk.settings.setValue("theme", name)
    use_theme(name)


def _tool_bar(desk: Desk) -> None:
    bar = desk.window.addToolBar("Tools")
    bar.setMovable(False)
    bar.setIconSize(QSize(18, 18))
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.toggleViewAction().setVisible(False)
    for group in ("open save", "undo redo", "pan box lasso", "exclude"):
        for name in group.split():
            action = desk.actions[name]
            action.setIcon(icon(name))
            action.setIconText(name.capitalize())
            action.setIconVisibleInMenu(False)
            bar.addAction(action)
        bar.addSeparator()
    exports = made(QToolButton(), text="Export", icon=icon("export"), toolButtonStyle=bar.toolButtonStyle())
    exports.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    exports.setMenu(desk.fill(QMenu(exports), _EXPORTS))
    bar.addWidget(exports)
    bar.hide()
    desk.session.on_project.connect(lambda: bar.setVisible(desk.session.is_open))


def _name_steps(desk: Desk) -> None:
    history = desk.session.history
    labels = {"undo": history and history.undo_label, "redo": history and history.redo_label}
    for name, label in labels.items():
        desk.actions[name].setText(f"&{name.capitalize()} {unmnemonic(label or '')}".strip())
        desk.actions[name].setToolTip(literal(f"{name.capitalize()} {label or ''}"))
