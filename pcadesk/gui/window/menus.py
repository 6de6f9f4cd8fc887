"""The menus and the tool bar: where each command is found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from pcadesk.base.translation import tr, tr_as
from pcadesk.gui.app import analysis_commands, language, monitoring_commands, naming_dialog, reversing, spss
from pcadesk.gui.app.analysis_commands import (
    FLIP,
    fill_analyses,
    fill_flips,
    fill_groups,
    has_groups,
    has_several,
)
from pcadesk.gui.app.context import AppContext, Command, always, has_result
from pcadesk.gui.documents import export, importing
from pcadesk.gui.documents.files.documents import Documents
from pcadesk.gui.documents.importing import new_samples
from pcadesk.gui.documents.importing.pasting import paste_command
from pcadesk.gui.panels.plot_heading import plot_menu
from pcadesk.gui.table import command_list as table_commands
from pcadesk.gui.table.panel import TablePanel
from pcadesk.gui.widgets import messages
from pcadesk.gui.widgets.basic import made, menu_button, refilled
from pcadesk.gui.widgets.icons import icon
from pcadesk.gui.widgets.text import literal, unmnemonic, without_key
from pcadesk.gui.widgets.theme import THEMES, use_theme
from pcadesk.gui.window import commands, groups
from pcadesk.gui.window.pages import TABS, Pages
from pcadesk.gui.window.samples import SAMPLES

_EXPORTS = (
    "export_reduced export_figure export_panels export_workbook export_report report_contents - "
    "export_selection export_new_samples export_treated "
    "export_reconstruction export_picture export_data - "
    "copy_figure copy_python"
)


_HELP = "search help about"  # not shown
_OCCASIONAL = (
    "give_reason edit_formula score_answers skip_hidden unlock_analysis remove_new_samples "
    "reverse_selected export_new_samples export_picture " + " ".join(f"tab_{tab_id}" for tab_id in TABS)
)
_TOOL_BAR = (  # groups of command ids, each with the text beside its icon
    {"open": tr("Open"), "save": tr("Save")},
    {"undo": tr("Undo"), "redo": tr("Redo")},
    {"pan": tr("Pan"), "box": tr_as("the tool that selects", "Box"), "lasso": tr("Lasso")},
    {"exclude": tr("Exclude")},
)


def build_menus(
    context: AppContext,
    documents: Documents,
    pages: Pages,
    table: TablePanel,
    reset_layout: Callable[[], None],
) -> None:
    context.add(*analysis_commands.COMMANDS, *documents.commands, *importing.COMMANDS, *export.COMMANDS)
    context.add(
        *table_commands.commands(table), paste_command(table.grid), commands.manual_command(context.window)
    )
    context.add(*commands.COMMANDS, *commands.document_commands(documents), *commands.page_commands(pages))
    context.add(Command("reset_layout", tr("&Reset the Layout"), lambda _: reset_layout(), always))
    context.add(*naming_dialog.COMMANDS, *reversing.COMMANDS, *spss.COMMANDS)
    context.add(*monitoring_commands.COMMANDS, *new_samples.COMMANDS)
    context.add(*groups.group_commands(pages))
    context.session.on_result.connect(partial(groups.pin_automatic_colour, context))
    bar = context.window.menuBar()
    _file_menu(context, bar.addMenu(tr("&File")), documents)
    context.fill(bar.addMenu(tr("&Edit")), f"undo redo - {table_commands.EDIT_MENU} - select_none")
    _data_menu(context, bar.addMenu(tr("&Data")))
    _analysis_menu(context, bar.addMenu(tr("&Analysis")))
    _view_menu(context, bar.addMenu(tr("&View")), pages)
    context.fill(bar.addMenu(tr("&Help")), _HELP)
    context.hide_while_disabled(_OCCASIONAL)
    _tool_bar(context)
    context.session.on_project.connect(partial(_name_steps, context))


def _file_menu(context: AppContext, menu: QMenu, documents: Documents) -> None:
    context.fill(menu, "new paste_table open open_folder")
    documents.fill_recent(menu.addMenu(tr("Open &Recent")))
    sample_menu = menu.addMenu(tr("Open Sa&mple"))
    for sample in SAMPLES:
        sample_menu.addAction(sample.title, partial(documents.open, sample.path))
    context.fill(menu, "recover - save save_as")
    context.fill(menu.addMenu(tr("&Export")), _EXPORTS)
    context.fill(menu, "- close quit")


def _data_menu(context: AppContext, menu: QMenu) -> None:
    context.fill(menu, f"{table_commands.ROWS_MENU} -")
    context.fill(menu.addMenu(tr("&Rows and Columns")), table_commands.SHAPE_MENU)
    context.fill(menu, f"{table_commands.COLUMNS_MENU} -")
    context.fill(menu.addMenu(tr("&Sort")), table_commands.SORT_MENU)
    context.fill(menu, "filter - import_options skip_hidden reload join")


def _analysis_menu(context: AppContext, menu: QMenu) -> None:
    session = context.session

    def submenu(
        parent: QMenu, title: str, fill: Callable[[QMenu], object], enabled: Callable[[AppContext], bool]
    ) -> QMenu:
        sub = made(refilled(parent.addMenu(title), fill), enabled=False)
        for event in (session.on_project, session.on_result):
            event.connect(lambda: sub.setEnabled(enabled(context)))
        return sub

    def list_analyses(sub: QMenu) -> None:
        fill_analyses(sub, session.project, [session.project.current], session.switch)

    context.fill(menu, "treatments")
    flips = submenu(menu, FLIP, lambda sub: fill_flips(sub, context, session.project.current), has_result)
    context.actions["flip"] = flips.menuAction()
    context.fill(menu, "name_components match_spss - compare")
    context.fill(menu.addMenu(tr("Gr&oups and Clusters")), groups.MENU)
    context.fill(menu.addMenu(tr("Ran&king")), "rank show_ranking - reverse reverse_selected")
    several = context.fill(menu.addMenu(tr("&Several Analyses")), "duplicate_analysis analyse_rows")
    submenu(several, tr("One for Each &Group"), lambda sub: fill_groups(sub, context), has_groups)
    submenu(several, tr("&Switch To"), list_analyses, has_several)
    context.fill(several, "next_analysis - rename_analysis delete_analysis lock_analysis unlock_analysis")
    context.fill(menu, "- train_on_rows new_samples remove_new_samples - refit")


def _view_menu(context: AppContext, menu: QMenu, pages: Pages) -> None:
    context.fill(menu, " ".join(f"tab_{tab_id}" for tab_id in TABS))
    plots = plot_menu(menu.addMenu(tr("All &Plots")), lambda: context.session.result, pages.show_plot)
    plots.setEnabled(False)
    context.session.on_project.connect(lambda: plots.setEnabled(context.session.is_open))
    context.fill(menu, "- enlarge reset_view style_figure")
    context.fill(menu.addMenu(tr("&Collect This Plot")), "panel_figure report_figure")
    context.fill(menu, "- pan box lasso -")
    tools, themes, group = QActionGroup(menu), menu.addMenu(tr("&Theme")), QActionGroup(menu)
    for name in ("pan", "box", "lasso"):
        tools.addAction(context.actions[name]).setCheckable(True)
    context.actions[context.tool].setChecked(True)
    for name, words in THEMES.items():
        action = group.addAction(themes.addAction(words, partial(_choose_theme, context, name)))
        action.setCheckable(True)
        action.setChecked(name == context.settings.value("theme", "system"))
    _language_menu(context, menu.addMenu(tr("Lan&guage")))
    context.fill(menu, "reset_layout")


def _language_menu(context: AppContext, menu: QMenu) -> None:
    group, offered = QActionGroup(menu), {"": tr("Follow the &System"), **language.languages()}
    chosen = context.settings.value(language.SETTING, "")
    for code, name in offered.items():
        action = group.addAction(menu.addAction(name, partial(_choose_language, context, code)))
        made(action, checkable=True, checked=code in ("", chosen))


def _choose_language(context: AppContext, code: str) -> None:
    context.settings.setValue(language.SETTING, code)
    messages.tell(context.window, tr("The language will change the next time that you start pcadesk."))


def _choose_theme(context: AppContext, name: str) -> None:
    context.settings.setValue("theme", name)
    use_theme(name)


def _tool_bar(context: AppContext) -> None:
    bar = context.window.addToolBar(tr("Tools"))
    bar.setMovable(False)
    bar.setStyleSheet("QToolBar { border: none; padding: 2px 4px }")
    bar.setIconSize(QSize(18, 18))
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.toggleViewAction().setVisible(False)
    for group in _TOOL_BAR:
        for name, text in group.items():
            action = context.actions[name]
            action.setIcon(icon(name))
            action.setIconText(text)
            action.setIconVisibleInMenu(False)
            bar.addAction(action)
        bar.addSeparator()
    exports = menu_button(tr("Export"), tr("Export"), context.fill(QMenu(bar), _EXPORTS))
    bar.addWidget(made(exports, icon=icon("export"), toolButtonStyle=bar.toolButtonStyle()))
    bar.hide()
    context.session.on_project.connect(lambda: bar.setVisible(context.session.is_open))


def _name_steps(context: AppContext) -> None:
    history = context.session.history
    undo, redo = (history.undo_label, history.redo_label) if history else (None, None)
    texts = {
        "undo": tr("&Undo {step}", step=unmnemonic(undo or "")),
        "redo": tr("&Redo {step}", step=unmnemonic(redo or "")),
    }
    for name, text in texts.items():
        context.actions[name].setText(text.strip())
        context.actions[name].setToolTip(literal(without_key(text)))
