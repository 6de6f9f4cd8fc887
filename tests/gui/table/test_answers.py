import json

import numpy as np
import pytest
from PySide6.QtWidgets import QDialogButtonBox, QPushButton

import pcadesk
from pcadesk.cli import main
from pcadesk.data.roles import Role
from pcadesk.gui.app.answers_dialog import AnswersDialog
from pcadesk.project.changes.reload import reloaded
from tests.gui.driving import LEFT, dialog_of
from tests.gui.table.hands import CTRL, Hands, Key

ANSWERS = ["None", "Mild", "Moderate", "Severe"]
PICKS = np.random.default_rng(0).integers(4, size=(30, 4))
PICKS[:4] = np.arange(4)[:, None]


def survey(picks=PICKS, answers=ANSWERS):
    rows = (",".join([f"P{n}", *(answers[pick] for pick in row)]) for n, row in enumerate(picks))
    return "\n".join(["Patient,Pain,Cough,Fever,Nausea", *rows])


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "survey.csv").write_text(survey())
    return path


def dialog_from_notice(hands, words):
    hands.settle()
    buttons = [b for b in hands.window.findChildren(QPushButton) if b.text() == words and b.isVisible()]
    hands.qtbot.mouseClick(buttons[0], LEFT)
    return dialog_of(hands.qtbot, hands.window, AnswersDialog)


def click(hands, button):
    hands.qtbot.mouseClick(button, LEFT)
    hands.settle()


def ok(dialog):
    return dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)


def first_scores(table):
    return table.numbers(1)[:4].tolist()


def test_a_scale_is_edited_from_its_notice_and_followed_from_then_on(qtbot, window, path):
    hands = Hands(qtbot, window).open(path, survey())
    dialog = dialog_from_notice(hands, "Edit the scores…")
    qtbot.keyClicks(dialog.answers, "0")
    qtbot.keyClick(dialog.answers.focusWidget(), Key.Key_Return)
    qtbot.waitUntil(lambda: dialog.answers.item(0, 2).text() == "0")
    click(hands, ok(dialog))
    assert first_scores(hands.table) == [0, 2, 3, 4]
    assert first_scores(reloaded(hands.session.project, pcadesk.read_table(path)).project.table) == [
        0,
        2,
        3,
        4,
    ]
    hands.back_to_window()
    hands.click(1, 1)
    hands.type("none\nSevere\n")
    assert first_scores(hands.table) == [0, 0, 4, 4]
    for _ in range(3):
        hands.press(Key.Key_Z, CTRL)
    assert first_scores(hands.table) == [1, 2, 3, 4]


def test_the_user_gives_an_order_and_takes_it_back(qtbot, window, path):
    hands = Hands(qtbot, window).open(path, survey(answers=["Cool", "Icy", "Warm", "Hot"]))
    dialog = dialog_from_notice(hands, "Give the order…")
    click(hands, dialog.down)
    click(hands, ok(dialog))
    assert first_scores(hands.table) == [2, 1, 3, 4]
    assert hands.roles()[1:] == [Role.VARIABLE] * 4
    hands.back_to_window()
    hands.click_column(1)
    hands.run("score_answers")
    click(hands, dialog_of(qtbot, window, AnswersDialog).as_text)
    assert hands.table.texts(1).tolist()[:2] == ["Cool", "Icy"]
    assert hands.roles()[1:3] == [Role.GROUP, Role.VARIABLE]


def test_new_rows_follow_the_scale_of_the_fit_and_not_their_own(path, tmp_path):
    result = pcadesk.fit(pcadesk.read_table(path, answers=["None=0|Mild=1|Moderate=5|Severe=9"]))
    for rows in (slice(1, 4), slice(0, 1)):
        (new := tmp_path / "new.csv").write_text(survey(PICKS[rows]))
        assert result.project(pcadesk.read_table(new, header_row=1)).scores == pytest.approx(
            result.scores[rows]
        )
    new.write_text(survey(answers=["Cool", "Icy", "Warm", "Hot"]))
    with pytest.raises(pcadesk.PcadeskError, match="not on its scale"):
        result.project(pcadesk.read_table(new))


def test_inspect_shows_the_scale_that_was_given(path, capsys):
    main(["inspect", str(path), "--json", "--answers", "none", "--answers", "Severe|Moderate|Mild|None"])
    answers = json.loads(capsys.readouterr().out)["columns"][1]["answers"]
    assert answers == {"Severe": 1, "Moderate": 2, "Mild": 3, "None": 4}
