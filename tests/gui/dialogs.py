"""Opens every dialog of the window in turn."""

from PySide6.QtWidgets import QApplication, QDialog

from pcadesk.gui.app.answers_dialog import edit_scales
from pcadesk.gui.documents.importing.join_dialog import join_from
from pcadesk.gui.sidebar.treatments_dialog import TreatmentsDialog, ask_treatments
from pcadesk.prepare.treatments import TREATMENTS
from pcadesk.recipe import Step
from tests.gui.driving import WINE, dialog_of, open_file, settle


def each_dialog(qtbot, wine, folder):
    """Each is open while it is looked at. The pre-treatments come once for every step."""
    seen = set()

    def opened():
        settle(qtbot, wine)
        for dialog in reversed([each for each in wine.findChildren(QDialog) if each.isVisible()]):
            seen.add(type(dialog))
            yield dialog
            dialog.reject()

    wine.session.select(rows=range(30), columns=wine.session.project.table.column_ids[2:5])
    for action in wine.context.actions.values():
        if "…" in action.text() or action.objectName() in ("help", "about", "column_summary"):
            action.trigger()
            yield from opened()
    join_from(wine.context, WINE)
    yield from opened()
    ask_treatments(wine.context)
    dialog = dialog_of(qtbot, wine, TreatmentsDialog)
    for key in TREATMENTS:
        dialog.add_step(Step(key))
        QApplication.processEvents()
        yield dialog
    yield from opened()
    edit_scales(wine.context, wine.session.project.table.column_ids[1:2].tolist())
    yield from opened()
    either_way = folder / "either.csv"
    leaf, root, name = (
        f"{word} of the plant that was grown in the shade" for word in ("leaf", "root", "Ala")
    )
    either_way.write_text(f"Metabolite,{leaf},{root}\n{name},1.5,2\nGly,2.5,1\nSer,2,3\n")
    open_file(qtbot, wine, either_way)
    yield from opened()
    assert {kind for kind in _descendants(QDialog) if kind.__module__.startswith("pcadesk")} <= seen


def _descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *_descendants(child))}
