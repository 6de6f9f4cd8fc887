import os

import pytest
from hypothesis import settings

from pcadesk.gui.system import diagnosis

os.environ["QT_QPA_PLATFORM"] = "offscreen"
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    pytest.exit(diagnosis(str(error)), 2)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")
