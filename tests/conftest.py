import os

import pytest
from hypothesis import settings

from pcadesk.gui.system import diagnosis

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # Qt finds no fonts there without a screen
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    pytest.exit(diagnosis(str(error)), 2)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")
