"""Pictures in the window."""

import re
from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QToolTip

from pcadesk.figure.marks import Bitmap, Labels
from tests.gui.driving import LEFT, click, go_to, marks, move, name_file, open_file, settle
from tests.pictures.made import CAT, blobs, by_svd


def test_a_set_opens_on_its_pictures_and_shows_the_row_under_the_pointer(qtbot, window, tmp_path):
    np.save(tmp_path / "a.npy", stack := blobs())
    open_file(qtbot, window, tmp_path / "a.npy")
    scores, components, rebuilt = window.pages.current.plots
    assert len(marks(components, Bitmap)) == 10
    row = int(window.session.current.scores[:, 0].argmax())
    place, wanted = window.session.current.scores[row, :2], stack[row] * (255 / stack.max())

    move(scores.canvas, scores.canvas.position_of(*place))
    thumbnail = Image.open(BytesIO(b64decode(re.search("base64,(.*?)'", QToolTip.text())[1])))
    assert np.abs(np.asarray(thumbnail)[3::7, 3::7, 0] - wanted).max() <= 0.5

    click(qtbot, scores.canvas, *place)
    settle(qtbot, window)
    assert np.abs(marks(rebuilt, Bitmap)[0].pixels[..., 0] - wanted).max() <= 0.5
    assert go_to(qtbot, window, "Overview").plots[2].plot.id == "images"


def test_other_tables_have_no_tab_for_pictures(wine):
    bar = wine.pages.tabBar()
    assert {"Pictures", "Compress"}.isdisjoint(
        bar.tabText(n) for n in range(bar.count()) if bar.isTabVisible(n)
    )


def test_dragging_k_rebuilds_the_picture_in_one_undo_step_and_it_is_saved(qtbot, window, tmp_path):
    open_file(qtbot, window, CAT)
    panel, session = window.pages.current.plots[0], window.session
    slider, fit, seen = panel.slider, session.current.fit, []
    handle = QPoint(
        round(slider.value() / slider.maximum() * (slider.width() - 15)) + 7, slider.height() // 2
    )
    qtbot.mousePress(slider, LEFT, pos=handle)
    for across in (300, 200, 100):
        qtbot.mouseMove(slider, QPoint(across, handle.y()))
        settle(qtbot, window)
        seen.append(int(marks(panel, Labels)[0].texts[1].split()[1]))
    k = seen[2]
    assert 94 > seen[0] > seen[1] > k
    assert session.history.undo_label is None
    qtbot.mouseRelease(slider, LEFT, pos=QPoint(100, handle.y()))
    settle(qtbot, window)
    assert (session.current.k, session.current.fit, window.settings.kept.count.value()) == (k, fit, k)
    assert f"{k * 1653 + 1353:,} in place of 405,900" in panel.view.caption.text()

    qtbot.mouseClick(panel.save, LEFT)
    name_file(qtbot, window, tmp_path / "small.png")
    settle(qtbot, window)
    wanted = by_svd(np.reshape(Image.open(CAT), (300, -1)), k).clip(0, 255).reshape(300, 451, 3)
    assert np.abs(np.asarray(Image.open(tmp_path / "small.png")) - wanted).max() < 0.501
    assert np.abs(marks(panel, Bitmap)[1].pixels - wanted).max() < 0.501

    session.undo()
    settle(qtbot, window)
    assert (panel.count.text(), session.history.undo_label) == ("94 components", None)
    qtbot.keyClick(slider, Qt.Key.Key_Home)
    qtbot.keyClick(slider, Qt.Key.Key_Right)
    settle(qtbot, window)
    assert marks(panel, Labels)[0].texts[1] == "From 2 components"
