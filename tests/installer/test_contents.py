from importlib.metadata import Distribution, distribution
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from installer import licences
from installer.contents import is_needed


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
        PurePosixPath("PySide6/Qt/translations/qt_de.qm"),
        PurePosixPath("libQt6Quick.so.6"),
        PurePosixPath("pcadesk-1.0.dist-info/direct_url.json"),
    ],
    ids=str,
)
def test_the_rest_of_qt_and_the_path_of_the_build_are_left_out(path):
    assert not is_needed(path)


def test_the_licences_are_those_of_each_package_and_the_lgpl(tmp_path):
    packages = [distribution(name) for name in ("numpy", "PySide6-Essentials")]
    licences.gather(tmp_path / "licences", packages)
    texts = "".join(path.read_text("utf-8") for path in tmp_path.rglob("*.txt"))
    assert "NumPy Developers" in texts
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    (folder := tmp_path / "bare-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: bare\nVersion: 1\n")
    (folder / "RECORD").write_text("bare-1.dist-info/METADATA,,\n")
    with pytest.raises(SystemExit, match="bare has no licence"):
        licences.gather(tmp_path / "licences", [Distribution.at(folder)])
