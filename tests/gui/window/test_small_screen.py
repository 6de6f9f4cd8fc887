"""At 200% on 1920 × 1080, the screen has 960 × 540 logical pixels."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QDialog

from pcadesk.gui.app.answers_dialog import edit_scales
from pcadesk.gui.documents.importing.join_dialog import join_from
from pcadesk.gui.sidebar.treatments_dialog import TreatmentsDialog, ask_treatments
from pcadesk.gui.widgets import messages
from pcadesk.gui.window.pages import TABS
from pcadesk.prepare.treatments import TREATMENTS
from pcadesk.recipe import Step
from tests.gui.driving import WINE, dialog_of, open_file, settle

ROOM = QSize(952, 480)  # less a title bar, borders and a small task bar


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_dialog_fits(qtbot, wine, monkeypatch, tmp_path):
    monkeypatch.setattr(messages, "room", lambda _: ROOM)
    sizes = []

    def measure():
        settle(qtbot, wine)
        for dialog in reversed([each for each in wine.findChildren(QDialog) if each.isVisible()]):
            sizes.append((type(dialog), dialog.windowTitle(), dialog.size()))
            dialog.reject()

    wine.session.select(rows=range(30), columns=wine.session.project.table.column_ids[2:5])
    for action in wine.context.actions.values():
        if action.text().endswith("…") or action.objectName() in ("help", "about", "column_summary"):
            action.trigger()
            measure()
    join_from(wine.context, WINE)
    measure()
    ask_treatments(wine.context)
    dialog = dialog_of(qtbot, wine, TreatmentsDialog)
    for key in TREATMENTS:  # it grows with the step that has the most options
        dialog.add_step(Step(key))
        QApplication.processEvents()
    measure()
    edit_scales(wine.context, wine.session.project.table.column_ids[1:2].tolist())
    measure()
    either_way = tmp_path / "either.csv"
    leaf, root, name = (
        f"{word} of the plant that was grown in the shade" for word in ("leaf", "root", "Ala")
    )
    either_way.write_text(f"Metabolite,{leaf},{root}\n{name},1.5,2\nGly,2.5,1\nSer,2,3\n")
    open_file(qtbot, wine, either_way)
    measure()

    assert [(title, size) for _, title, size in sizes if size.boundedTo(ROOM) != size] == []
    ours = {kind for kind in descendants(QDialog) if kind.__module__.startswith("pcadesk")}
    assert ours - {kind for kind, _, _ in sizes} == set()


def test_the_window_fits_with_every_tab_and_setting_unfolded(qtbot, wine):
    wine.settings.more.click()
    for tab_id in TABS:
        wine.context.actions[f"tab_{tab_id}"].trigger()
    wine.resize(ROOM)
    settle(qtbot, wine)
    assert wine.size() == ROOM
    sidebar = wine.settings.parentWidget()
    assert sidebar.width() <= sidebar.parentWidget().width()
