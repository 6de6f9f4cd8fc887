import subprocess
import sys

from tests.places import TESTS


def test_the_window_shows_no_text_that_is_unmarked_or_clipped(tmp_path):
    """A process has one language, so this takes a process of its own."""
    tests = [TESTS / "gui" / "window" / "in_pseudo_language.py", "-q", "--tb=short", "--show-capture=no"]
    command = [sys.executable, "-X", "utf8", "-m", "tests.translation.pseudo", tmp_path, *tests]
    done = subprocess.run(command, cwd=TESTS.parent, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
