import subprocess
import sys

# The window's start, as far as the choice of its language.
_START = """
from pcadesk import cli
from pcadesk.base.translation import catalogue
from pcadesk.gui import system
from pcadesk.gui.app import language

def stop(_):
    raise SystemExit(f"Texts translated so far: {catalogue.cache_info().currsize}")

system.lacks_display, language.choose_language = lambda: False, stop
cli.main([])
"""


def test_nothing_is_translated_before_the_window_chooses_its_language():
    done = subprocess.run([sys.executable, "-c", _START], capture_output=True, text=True, check=False)
    assert done.stderr.strip() == "Texts translated so far: 0"
