import shutil
import subprocess
import sys

import pytest

from pcadesk.base.assets import asset
from pcadesk.cli import main
from pcadesk.project.archive.file import save_project
from tests.report.scenes import wine_scene
from tests.values import texts_of

WINE = asset("samples", "wine.xlsx")


def plotted(folder, source, *words):
    assert main(["plot", str(source), *words, "-o", str(folder / "a.svg")]) == 0
    return texts_of((folder / "a.svg").read_bytes())


def test_a_plot_takes_its_own_options(tmp_path):
    words = ["scores", "--y", "3", "--hide", "Barolo", "--title", "", "--x-label", "$x$", "--no-caption"]
    texts = plotted(tmp_path, WINE, *words, "--preset", "one-column")
    assert {"$x$", "PC3 (11.1%)", "Barbera"} <= set(texts)
    assert not {"Barolo", "Scores"} & set(texts)
    assert "alcohol" in plotted(tmp_path, WINE, "scores", "--colour", "alcohol")
    assert any("W070" in text for text in plotted(tmp_path, WINE, "t2_drivers", "--rows", "W070"))


def test_a_project_s_plot_keeps_its_zoom_and_title(tmp_path):
    project = wine_scene().project.with_settings("overview_1", "scree", title="Mine", zoom=[0, 0.2, 0, 1])
    save_project(tmp_path / "a.pcadesk", project, {})
    texts = plotted(tmp_path, tmp_path / "a.pcadesk", "scree")
    assert {"Mine", "36.2%"} <= set(texts)
    assert "13" not in texts


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("plot scree -o a.jpg", "must end in one of: .pdf"),
        ("plot nonsense -o a.png", "no plot “nonsense”"),
        ("plot scree --hotelling -o a.png", "The scree plot has no option --hotelling"),
        ("plot scores --x 40 -o a.png", "no component 40"),
        ("plot scores --colour alcohl -o a.png", "Is it “alcohol”?"),
        ("plot scores --hide Rioja -o a.png", "no group “Rioja”"),
        ("plot scores --width wide -o a.png", "width must be a number"),
        ("plot separation -o a.png", "Name them with --rows"),
        ("report -o a.odt", "must end in one of: .docx"),
        ("report -o wine.xlsx", "is an input"),
    ],
)
def test_a_mistake_gives_one_message_and_no_file(tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(WINE, "wine.xlsx")
    command, *rest = words.split()
    assert main([command, "wine.xlsx", *rest]) == 2
    assert message in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [WINE.read_bytes()]


def test_a_report_needs_no_qt_and_says_nothing_of_a_clean_file(tmp_path):
    code = (
        "import sys; from pcadesk.cli import main; sys.exit(main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code, "report", WINE, "-o", tmp_path / "a.html"], capture_output=True
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
    assert "36.2%" in (tmp_path / "a.html").read_text("utf-8")
