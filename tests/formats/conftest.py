"""Old encodings are guessed with the help of the computer's settings, so the tests choose those."""

from types import SimpleNamespace

import pytest

from pcadesk.formats.text import encoding


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    """Call it to be on another computer. By default, one that is set to no language."""

    def set_to(code_page, language):
        settings = SimpleNamespace(getencoding=lambda: code_page, setlocale=lambda _: language, LC_CTYPE=0)
        monkeypatch.setattr(encoding, "locale", settings)

    set_to("UTF-8", "C.UTF-8")
    return set_to
