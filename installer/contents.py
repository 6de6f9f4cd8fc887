"""What the bundles leave out of the libraries."""

import re
from pathlib import PurePath

from installer.build import ROOT

_SCIPY = """cluster datasets differentiate fft fftpack integrate interpolate ndimage odr optimize signal
stats"""
_PYTHON = """curses distutils ensurepip idlelib lib2to3 pydoc_data readline setuptools sqlite3 _sqlite3
ssl _ssl _hashlib test tkinter _tkinter turtledemo venv"""
UNUSED_MODULES = (
    *(f"scipy.{name}" for name in _SCIPY.split()),
    *_PYTHON.split(),
    *("PIL._avif", "PIL._imagingtk", "pyqtgraph.examples", "pyqtgraph.opengl"),
    "olefile.olefile2",  # written for Python 2, so it cannot be compiled
)

# pyqtgraph imports the two OpenGL modules, though nothing is drawn with them.
_QT_MODULES = "Core|Gui|Widgets|Svg|OpenGL|OpenGLWidgets|DBus|XcbQpa|WaylandClient|WlShellIntegration"
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\.|(iconengines|imageformats)/(lib)?qsvg"
    r"|platformthemes/|platforminputcontexts/lib(compose|ibus)|wayland-(decoration-client|shell-integration)/"
)
_QT_LIBRARY = re.compile(rf"(lib)?Qt6?({_QT_MODULES})(\.|$)")
_QT_EXTRAS = {"doc", "metatypes", "qml", "resources", "scripts", "translations", "typesystems"}
# Qt's own words, such as Cancel, in the languages that pcadesk speaks.
_QT_TRANSLATIONS = {f"qtbase_{file.stem}.qm" for file in (ROOT / "resources" / "languages").glob("*.po")}


def is_needed(path: PurePath) -> bool:
    """Whether to keep a file, given its path among the packages."""
    top, *below = path.parts
    if top.endswith(".dist-info"):  # licences are gathered apart, and the rest tells only of the build
        return below == ["METADATA"]
    if top != "PySide6" and below:  # PyInstaller links to Qt's libraries from the top folder
        return True
    if path.name in _QT_TRANSLATIONS:
        return True
    if plugin := path.as_posix().partition("/plugins/")[2]:
        return bool(_QT_PLUGINS.match(plugin))
    libraries = [part for part in path.parts if re.match(r"(lib)?Qt.|opengl32sw|(lib)?pyside6qml", part)]
    return all(map(_QT_LIBRARY.match, libraries)) and _QT_EXTRAS.isdisjoint(below)
