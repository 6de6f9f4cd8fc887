"""Opens a file as each desktop does, and finds its window by the title."""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

_PATIENCE = 90  # seconds
_WM_CLOSE = 0x10


def open_and_close(command: Sequence[str | Path], file: Path) -> None:
    """Windows and macOS are given only the file, so the file type is tested too."""
    if sys.platform == "win32":
        title, windows = f"{file.name} – pcadesk", ctypes.windll.user32
        os.startfile(file)
        _wait(lambda: windows.FindWindowW(None, title), file)
        windows.PostMessageW(windows.FindWindowW(None, title), _WM_CLOSE, 0, 0)
        _wait(lambda: not windows.FindWindowW(None, title), file)
    elif sys.platform == "darwin":
        titles = 'tell application "System Events" to get name of windows of process "pcadesk"'
        subprocess.run(["open", file], check=True)
        _wait(lambda: file.name in _said("osascript", "-e", titles), file)
        _said("osascript", "-e", 'quit app "pcadesk"')
    else:
        with subprocess.Popen([*command, file]) as process:
            try:
                _wait(lambda: _said("xdotool", "search", "--onlyvisible", "--name", file.name), file)
            finally:
                process.terminate()


def _wait(is_so: Callable[[], object], file: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, f"The window of {file.name} did not open, or did not close."
        time.sleep(0.5)


def _said(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE, check=False).stdout
