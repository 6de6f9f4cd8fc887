"""The search, and the setting for the language."""

import os
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from pcadesk.base import translation
from pcadesk.gui.app import language
from pcadesk.gui.window.search.dialog import SearchDialog
from pcadesk.gui.window.search.entries import entries, matches
from pcadesk.gui.window.search.other_names import OTHER_NAMES
from pcadesk.plots import PLOTS
from pcadesk.prepare.treatments import TREATMENTS
from pcadesk.recipe import SETTINGS
from pcadesk.results.tables import TABLES
from tests.gui.driving import answer, dialog_of, press, settle


def test_other_programs_names_find_ours(wine):
    known = list(entries(wine.context, wine.pages, wine.settings))
    wanted = {
        "scree plot": PLOTS["scree"].title,
        "碎石": PLOTS["scree"].title,
        "SPE": PLOTS["influence"].title,
        "dmodx": PLOTS["influence"].title,
        "Hotelling T2": PLOTS["influence"].title,
        "squared cosine": PLOTS["cos2"].title,
        "component matrix": TABLES["component_matrix"].title,
        "rotated component matrix": SETTINGS["rotate"].label,  # since nothing is rotated yet
        "communalities": TABLES["communalities"].title,
        "individuals": TABLES["scores"].title,
        "variables factor map": PLOTS["circle"].title,
        "autoscaling": SETTINGS["scale"].label,
        "UV scaling": SETTINGS["scale"].label,
        "missing values": SETTINGS["missing"].label,
        "normalization": TREATMENTS["normalise"].title,
        "transpose": "Transpose",
        "flip": "Flip a Component",
    }
    assert {query: matches(known, query)[0][0].title for query in wanted} == wanted
    assert matches(known, "zebra") == []
    ids = {"plot": PLOTS, "table": TABLES, "setting": SETTINGS, "treatment": TREATMENTS}
    for kind, names in OTHER_NAMES.items():
        assert set(names) <= set(ids.get(kind, wine.context.actions))


def test_the_search_goes_to_a_table_a_plot_and_a_folded_setting(qtbot, wine):
    def search(words, downs=0):
        press(qtbot, wine, Qt.Key.Key_K)
        dialog = dialog_of(qtbot, wine, SearchDialog)
        qtbot.keyClicks(dialog.field, words)
        for key in [Qt.Key.Key_Down] * downs + [Qt.Key.Key_Return]:
            qtbot.keyClick(dialog.field, key)
        settle(qtbot, wine)

    search("dmodx", downs=1)
    assert wine.session.project.views["tables"]["table"] == "diagnostics"
    search("variables factor map")
    assert "circle" in [panel.plot.id for panel in wine.pages.current.plots]
    search("robust pca")
    assert wine.focusWidget() is wine.settings.controls["method"].widget
    assert wine.focusWidget().isVisible()
    search("structure matrix")
    assert "does not apply" in dialog_of(qtbot, wine, SearchDialog).about.text()


def test_the_language_is_the_variable_s_or_the_chosen_one_or_the_system_s(
    qtbot, make_window, monkeypatch, tmp_path
):
    (folder := tmp_path / "zh_CN" / "LC_MESSAGES").mkdir(parents=True)
    (folder / "pcadesk.mo").touch()
    monkeypatch.setattr(language, "asset", lambda _: tmp_path)
    monkeypatch.setattr(os, "environ", {**os.environ, translation.VARIABLE: ""})
    monkeypatch.setattr(language, "catalogue", cache(lambda: None))
    window = make_window()
    (chinese,) = (action for action in window.findChildren(QAction) if action.text() == "简体中文")
    chinese.trigger()
    assert "next time" in answer(qtbot, window, "OK")
    for given, wanted in (("", "zh_CN"), ("en", "en")):
        os.environ[translation.VARIABLE] = given
        language.choose_language(window.context.settings)
        assert os.environ[translation.VARIABLE] == wanted
    systems = (["zh-Hans-SG"], ["fr-FR", "zh-CN"], ["en-GB", "zh-CN"], ["zh-TW"], ["C"])
    assert list(map(language.nearest, systems)) == ["zh_CN", "zh_CN", "en", "en", "en"]
