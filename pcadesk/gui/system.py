"""What Qt needs of a Linux desktop, and what to say where it would only abort. It imports no Qt itself."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from pcadesk.base.translation import tr
from pcadesk.base.words import sentences

_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def no_display() -> str:
    advice = tr(
        "There is no display to open the window on. Start pcadesk from a desktop session, connect with "
        "“ssh -X”, or use a virtual display: “xvfb-run pcadesk” (from the package xvfb)."
    )
    return sentences(advice, _without_window())


def lacks_display() -> bool:
    return sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def reach_fcitx() -> None:
    """PySide's Qt has no plug-in for the input method Fcitx, but Fcitx 5 also answers on IBus's portal."""
    if os.environ.get("QT_IM_MODULE", os.environ.get("XMODIFIERS", "")).endswith(("fcitx", "fcitx5")):
        os.environ.setdefault("QT_IM_MODULES", "fcitx;ibus")
        os.environ.setdefault("IBUS_USE_PORTAL", "1")


def diagnosis(complaint: str) -> str:
    """The cause and the cure, given what Qt or the dynamic linker said."""
    missing = _missing_libraries() if sys.platform == "linux" else []
    if missing:
        return libraries_message(missing)
    if "could not connect to display" in complaint:  # not shown
        display = os.environ.get("DISPLAY", "")
        return sentences(tr("The display “{name}” does not answer.", name=display), no_display())
    return tr("The window cannot start: {cause}", cause=complaint.strip()) + f"\n{_without_window()}"


def libraries_message(libraries: list[str]) -> str:
    cure = tr(
        "The window needs system libraries that are not installed: {libraries}.\n"
        "On Debian or Ubuntu:  sudo apt install {packages}\n"
        "On Fedora:            sudo dnf install {paths}",
        libraries=", ".join(libraries),
        packages=" ".join(sorted(set(map(_debian_package, libraries)))),
        paths=" ".join(f"/usr/lib64/{name}" for name in libraries),
    )
    return f"{cure}\n{_without_window()}"


def _without_window() -> str:
    return tr("The command line needs no window: see “pcadesk --help”.")


def _debian_package(library: str) -> str:
    """Debian names a library's package after its soname."""
    name, _, version = library.lower().partition(".so.")
    return _PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def _missing_libraries() -> list[str]:
    spec = find_spec("PySide6")
    qt = Path(spec.origin).parent / "Qt" if spec and spec.origin else Path()
    files = [qt / "lib" / "libQt6Widgets.so.6", qt / "plugins" / "platforms" / "libqxcb.so"]
    listing = subprocess.run(["ldd", *files], capture_output=True, text=True, check=False).stdout
    return sorted(set(re.findall(r"(\S+) => not found", listing)))  # not shown
