import json
import re
import subprocess
import sys
from importlib.metadata import Distribution, distribution
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from installer import licences
from installer.build import ROOT
from installer.contents import UNUSED_MODULES, is_needed


@pytest.mark.parametrize(
    "path",
    [
        PureWindowsPath(r"PySide6\Qt6Widgets.dll"),
        PureWindowsPath(r"PySide6\plugins\platforms\qwindows.dll"),
        PurePosixPath("PySide6/Qt/lib/libQt6XcbQpa.so.6"),
        PurePosixPath("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui"),
        PurePosixPath("PySide6/Qt/lib/QtGui.framework/Versions/A/Resources/Info.plist"),
        PurePosixPath("PySide6/Qt/plugins/platforms/libqcocoa.dylib"),
        PurePosixPath("PySide6/Qt/plugins/iconengines/libqsvgicon.dylib"),
        PurePosixPath("PySide6/Qt/translations/qtbase_zh_CN.qm"),
        PureWindowsPath(r"PySide6\translations\qtbase_zh_CN.qm"),
        PurePosixPath("QtCore"),
        PurePosixPath("pyqtgraph/Qt/QtTest/__init__.py"),
        PurePosixPath("pcadesk/resources/samples/wine.xlsx"),
        PurePosixPath("pcadesk-1.0.dist-info/METADATA"),
    ],
    ids=str,
)
def test_what_the_window_needs_is_kept_on_every_system(path):
    assert is_needed(path)


@pytest.mark.parametrize(
    "path",
    [
        PureWindowsPath(r"PySide6\Qt6SvgWidgets.dll"),
        PureWindowsPath(r"PySide6\plugins\tls\qschannelbackend.dll"),
        PurePosixPath("PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork"),
        PurePosixPath("PySide6/Qt/translations/qtbase_de.qm"),
        PurePosixPath("libQt6Quick.so.6"),
        PurePosixPath("pcadesk-1.0.dist-info/direct_url.json"),
    ],
    ids=str,
)
def test_the_rest_of_qt_and_the_path_of_the_build_are_left_out(path):
    assert not is_needed(path)


def test_nothing_that_pcadesk_imports_is_left_out():
    """A late import would otherwise fail only for the user who reaches it."""
    source = "".join(file.read_text("utf-8") for file in (ROOT / "pcadesk").rglob("*.py"))
    pattern = r"^ *(from (?!pcadesk)[\w.]+ import \w+|import (?!pcadesk|fcntl)[\w.]+)"
    imports = set(re.findall(pattern, source, re.MULTILINE))
    assert "from scipy.linalg import solveh_banded" in imports
    script = f"import sys; sys.modules |= dict.fromkeys({UNUSED_MODULES})\n" + "\n".join(sorted(imports))
    done = subprocess.run([sys.executable, "-I", "-"], input=script, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(is_needed(PurePosixPath("PySide6", name)) for name in re.findall(r"PySide6\.(\w+)", script))


def test_the_licences_are_those_of_each_package_and_the_lgpl(tmp_path):
    packages = [distribution(name) for name in ("numpy", "PySide6-Essentials")]
    licences.gather(tmp_path / "licences", packages)
    texts = "".join(path.read_text("utf-8") for path in tmp_path.rglob("*.txt"))
    assert "NumPy Developers" in texts
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts


@pytest.mark.parametrize(
    ("package", "crate"),
    [
        ("polars-runtime-32", "rayon"),
        ("python-calamine", "calamine"),
        ("rustpy-xlsxwriter", "rust_xlsxwriter"),
    ],
)
def test_the_crates_in_a_wheel_are_listed_with_their_licences(tmp_path, package, crate):
    licences.gather(tmp_path / "licences", [distribution(package)])
    (listing,) = tmp_path.rglob("Rust-crates.txt")
    assert re.search(rf"^{crate} [\d.]+\n  By .+\n  Under MIT", listing.read_text("utf-8"), re.MULTILINE)
    assert "Permission is hereby granted" in (tmp_path / "licences/standard/MIT.txt").read_text("utf-8")


def test_a_crate_under_a_licence_whose_text_is_lacking_stops_the_build(tmp_path):
    (folder := tmp_path / "rusty-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: rusty\nVersion: 1\n")
    (folder / "RECORD").write_text("rusty-1.dist-info/rusty.cyclonedx.json,,\n")
    crate = {"name": "new", "scope": "required", "licenses": [{"expression": "MIT AND MPL-2.0"}]}
    (folder / "rusty.cyclonedx.json").write_text(json.dumps({"components": [crate]}))
    with pytest.raises(SystemExit, match=r"new is under MPL-2\.0"):
        licences.gather(tmp_path / "licences", [Distribution.at(folder)])


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    (folder := tmp_path / "bare-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: bare\nVersion: 1\n")
    (folder / "RECORD").write_text("bare-1.dist-info/METADATA,,\n")
    with pytest.raises(SystemExit, match="bare has no licence"):
        licences.gather(tmp_path / "licences", [Distribution.at(folder)])
