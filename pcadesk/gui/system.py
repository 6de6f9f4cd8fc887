"""Says what a Linux system lacks for the window, where Qt would only abort. It imports no Qt itself."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}
_WITHOUT = "The command line needs no window: see “pcadesk --help”."
NO_DISPLAY = (
    "There is no display to open the window on. Start pcadesk from a desktop session, connect with “ssh -X”, "
    f"or use a virtual display: “xvfb-run pcadesk” (from the package xvfb). {_WITHOUT}"
)


def lacks_display() -> bool:
    return sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def diagnosis(complaint: str) -> str:
    """The cause and the cure, given what Qt or the dynamic linker said."""
    missing = _missing_libraries() if sys.platform == "linux" else []
    if missing:
        return libraries_message(missing)
    if "could not connect to display" in complaint:
        return f"The display “{os.environ.get('DISPLAY', '')}” does not answer. {NO_DISPLAY}"
    return f"The window cannot start: {complaint.strip()}\n{_WITHOUT}"


def libraries_message(libraries: list[str]) -> str:
    packages = sorted(set(map(_debian_package, libraries)))
    return (
        f"The window needs system libraries that are not installed: {', '.join(libraries)}.\n"
        f"On Debian or Ubuntu:  sudo apt install {' '.join(packages)}\n"
        f"On Fedora:            sudo dnf install {' '.join(f'/usr/lib64/{name}' for name in libraries)}\n"
        f"{_WITHOUT}"
    )


def _debian_package(library: str) -> str:
    """Debian names a library's package after its soname."""
    name, _, version = library.lower().partition(".so.")
    return _PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def _missing_libraries() -> list[str]:
    spec = find_spec("PySide6")
    qt = Path(spec.origin).parent / "Qt" if spec and spec.origin else Path()
    files = [qt / "lib" / "libQt6Widgets.so.6", qt / "plugins" / "platforms" / "libqxcb.so"]
    listing = subprocess.run(["ldd", *files], capture_output=True, text=True, check=False).stdout
    return sorted(set(re.findall(r"(\S+) => not found", listing)))
