"""The manual in the window: its pages, its links, and the labels that it quotes."""

import ast
import gettext
import re
from collections import defaultdict
from functools import cache
from itertools import chain, product

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor

from pcadesk.base import translation
from pcadesk.base.assets import asset, manual
from pcadesk.data.roles import Role
from pcadesk.gui.window import manual as manual_module
from pcadesk.gui.window.manual import SECTIONS, Manual
from tests.gui.driving import dialog_of

PAGES = list(chain(*SECTIONS.values()))
LANGUAGES = ["en", *(page.parent.name for page in manual().glob("*/tutorial.md"))]


@pytest.fixture(params=LANGUAGES)
def shown(qtbot, window, monkeypatch, request):
    for module in (translation, manual_module):
        monkeypatch.setattr(module, "language", lambda: request.param)
    window.context.actions["help"].trigger()
    return dialog_of(qtbot, window, Manual)


def title(page):
    return translation.translated_file(manual(), page).read_text("utf-8").partition("\n")[0][2:]


def open_page(shown, page):
    shown.contents.setCurrentItem(shown.contents.findItems(title(page), Qt.MatchFlag.MatchExactly)[0])


def test_only_the_pages_for_maintainers_are_left_out():
    english = [*manual().glob("*.md"), *manual().glob("guides/*.md")]
    left_out = {page.relative_to(manual()).as_posix() for page in english} - set(PAGES)
    assert left_out <= {
        "architecture.md",
        "building.md",
        "installing.md",
        "performance.md",
        "project-format.md",
    }


def test_each_page_shows_and_links_only_to_pages_of_the_help(shown):
    for page in PAGES:
        open_page(shown, page)
        assert shown.browser.toPlainText().startswith(title(page))
        assert "**" not in shown.browser.toPlainText()
        links = re.findall(r'href="([^"#]+)', shown.browser.toHtml())
        folder = translation.translated_file(manual(), page).parent
        for link in set(links):
            target = (folder / link).resolve().relative_to(manual()).as_posix()
            assert target.removeprefix(f"{translation.language()}/") in PAGES, page


def test_a_click_on_a_link_goes_to_its_heading(qtbot, shown):
    open_page(shown, "guides/missing-values.md")
    shown.browser.moveCursor(QTextCursor.MoveOperation.End)
    shown.browser.moveCursor(QTextCursor.MoveOperation.StartOfBlock)
    shown.browser.moveCursor(QTextCursor.MoveOperation.Right)
    qtbot.mouseClick(
        shown.browser.viewport(), Qt.MouseButton.LeftButton, pos=shown.browser.cursorRect().center()
    )
    assert shown.contents.currentItem().text() == "Methods"
    assert shown.browser.textCursor().block().text() == "Censored cells and missing values"
    assert 0 <= shown.browser.cursorRect().top() < 60


def test_a_link_from_an_english_page_leads_back_to_the_translation(shown):
    open_page(shown, "rankings.md")
    shown.browser.anchorClicked.emit(QUrl("guides/ranking.md"))
    assert shown.browser.toPlainText().startswith(title("guides/ranking.md"))
    assert title("guides/ranking.md").isascii() == (translation.language() == "en")


def test_the_search_goes_through_the_pages_and_comes_back_if_it_finds_nothing(qtbot, shown):
    qtbot.keyClicks(shown.search, "saddlepoint\r")
    assert shown.contents.currentItem().text() == "Methods"
    qtbot.keyClicks(shown.search, "less\r")
    assert shown.contents.currentItem().text() == "Methods"


def plain(label):
    """Without its shortcut, the mark of its key, and its dots."""
    return re.sub(r"\(&\w\)|&|…", "", label.partition("\t")[0]).strip()


@cache
def program_texts():
    files = (manual().parent / "pcadesk").rglob("*.py")
    nodes = chain.from_iterable(ast.walk(ast.parse(file.read_text("utf-8"))) for file in files)
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return texts | {role.capitalize() for role in Role}


def menu_paths(menu):
    for action in menu.actions():
        label = "Undo" if action.objectName() == "undo" else plain(action.text())
        yield (label,)
        if action.menu():
            yield from ((label, *path) for path in menu_paths(action.menu()))


def translations(language):
    """By English label, what the window may show for it."""
    catalogue = gettext.translation(translation.DOMAIN, asset("languages"), [language], fallback=True)
    found = defaultdict(set)
    for message, translated in getattr(catalogue, "_catalog", {}).items():
        if isinstance(message, str):
            found[plain(message.rpartition("\x04")[2])].add(plain(translated))
    return lambda label: found.get(label, {label})


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_in_bold_is_a_label_or_a_menu_path_of_the_program(window, language):
    words = translations(language)
    paths = list(menu_paths(window.menuBar()))
    paths += [path[-1:] for path in paths] + [(plain(text),) for text in program_texts()]
    known = {each for path in paths for each in product(*map(words, path))}
    folder = manual() if language == "en" else manual() / language
    unknown = [
        (page, bold)
        for page in PAGES
        if (folder / page).exists()
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join((folder / page).read_text("utf-8").split()))
        if page != "scripting.md"
        and not bold.endswith(".")  # default values, and sentences that open a paragraph
        if tuple(map(plain, bold.split(" ▸ "))) not in known
    ]
    assert not unknown, "; ".join(f"{page}: {bold}" for page, bold in unknown)
