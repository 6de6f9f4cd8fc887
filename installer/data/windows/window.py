"""Starts the window under pythonw.exe, which has no console: the reason for a failed start goes in a box."""

import ctypes
import io
import sys
import traceback

assert sys.platform == "win32"
_ERROR_ICON = 0x10

sys.stderr = said = io.StringIO()
try:
    from pcadesk.cli import main

    status = main()
except Exception:
    traceback.print_exc()
    status = 1
if status:
    ctypes.windll.user32.MessageBoxW(None, said.getvalue()[-2000:], "pcadesk cannot start", _ERROR_ICON)
sys.exit(status)
