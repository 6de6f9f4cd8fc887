"""The PyInstaller bundle that Linux and macOS share."""

import re
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from itertools import chain
from pathlib import Path, PurePath
from typing import Any

import PyInstaller.__main__
from packaging.requirements import Requirement
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from installer import licences
from installer.build import DATA, ENTRY, copy
from installer.contents import UNUSED_MODULES, is_needed

# Of a Linux system's own libraries, only those that desktops often lack, or name otherwise, are taken along.
# The rest have to be the user's, to match the user's drivers and fonts.
_TAKEN_ALONG = re.compile(r"lib(python|bz2|lzma|ffi|xcb-(cursor|icccm|image|keysyms|render-util|util))")
# What is imported by name, or from compiled code, where PyInstaller does not look.
_LATE_PACKAGES = ("pcadesk.cli", "fontTools.ttLib.tables", "chardet", "pyreadstat")
_LATE_MODULES = ("bz2", "gzip", "lzma")
# One would rebuild the list of fonts at each start. The other would load Qt for the command line, and only an
# .app, whose files PyInstaller moves about, has need of it.
_UNWANTED_HOOKS = {"pyi_rth_mplconfig", *(["pyi_rth_pyside6"] * (sys.platform == "linux"))}


def freeze(work: Path) -> Path:
    """Gives the folder that holds the bundle."""
    licences.gather(work / "licences", [*_required("pcadesk").values(), distribution("pyinstaller")])
    licences.add_files_of_crates(work / "licences")
    copy(work / "licences" / "python" / "LICENSE.txt", Path(sysconfig.get_path("stdlib"), "LICENSE.txt"))
    folders = ["--workpath", str(work), "--distpath", str(work / "frozen")]
    PyInstaller.__main__.run([str(DATA / "pcadesk.spec"), "--log-level", "WARN", *folders])
    return work / "frozen"


def analysed(work: Path) -> Any:
    """What goes into the bundle, for the spec file."""
    installed = Path(str(distribution("pcadesk").locate_file("pcadesk")))
    folders = [(str(installed / name), f"pcadesk/{name}") for name in ("resources", "docs")]
    analysis = Analysis(
        [str(ENTRY)],
        datas=[
            *folders,
            (str(work / "licences"), "licences"),
            *copy_metadata("pcadesk", recursive=True),
            *collect_data_files("chardet"),
            # These reach their templates by way of their modules' folders, which therefore have to exist.
            *chain(*(collect_data_files(name, include_py_files=True) for name in ("docx", "pptx"))),
        ],
        hiddenimports=[*_LATE_MODULES, *chain(*map(collect_submodules, _LATE_PACKAGES))],
        hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
        excludes=list(UNUSED_MODULES),
    )
    analysis.binaries = [entry for entry in analysis.binaries if _is_kept(*entry[:2])]
    analysis.datas = [entry for entry in analysis.datas if _is_kept(*entry[:2])]
    analysis.scripts = [entry for entry in analysis.scripts if entry[0] not in _UNWANTED_HOOKS]
    return analysis


def _is_kept(name: str, source: str) -> bool:
    of_the_system = sys.platform == "linux" and re.match(r"(/usr)?/lib/[^/]+-linux-gnu/[^/]+$", source)
    return bool(_TAKEN_ALONG.match(name)) if of_the_system else is_needed(PurePath(name))


def _required(name: str) -> dict[str, Distribution]:
    """A package and all that it needs at run time."""
    package = distribution(name)
    found = {package.name: package}
    for need in map(Requirement, package.requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            found |= _required(need.name)
    return found
