"""The README and the manual: their examples run, and their links and lists are whole."""

import re
import shlex
import shutil

import pytest

import pcadesk
from pcadesk.base.assets import asset
from pcadesk.cli import main
from pcadesk.gui.window.manual import anchor
from pcadesk.plots import PLOTS
from pcadesk.report.figure_file import Paper, render
from tests.places import TESTS
from tests.plots.scenes import scene_of

ROOT = TESTS.parent
PAGES = [*sorted(ROOT.glob("README*.md")), ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(asset("samples"), tmp_path / "resources" / "samples")
    shutil.copy(asset("samples", "wine.xlsx"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", ["README.md", "docs/figures.md", "docs/groups.md", "docs/monitoring.md"])
def test_the_commands_write_their_files(clone, page):
    commands = [shlex.split(line) for line in re.findall(r"^pcadesk (.*)", blocks(page, "sh"), re.MULTILINE)]
    assert commands
    for command in commands:
        assert main(command) == 0
        assert (clone / command[command.index("-o") + 1]).stat().st_size


def test_the_readme_s_script_prints_what_it_says(clone, capsys):
    script = blocks("README.md", "python")
    exec(script, {})
    assert capsys.readouterr().out == script.rpartition("# ")[2]


def test_the_example_of_a_new_plot_draws(clone):
    names = {}
    exec(blocks("docs/architecture.md", "python"), names)
    figure = names["PLOT"].figure(scene_of(pcadesk.read_table("wine.xlsx")))
    assert b">Q by row<" in render(figure, ".svg", Paper(89, 80, 7, 100, True))


def test_every_plot_is_in_the_manual():
    page = (ROOT / "docs" / "plots.md").read_text("utf-8")
    assert [plot_id for plot_id in PLOTS if f"`{plot_id}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for file, _, section in (
        link.partition("#") for link in re.findall(r"\]\((?!https?:)(.*?)\)", page.read_text("utf-8"))
    ):
        target = page.parent / (file or page.name)
        assert target.exists()
        if section:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert section in map(anchor, headings)
