"""The macOS application and its disk image."""

import platform
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from PyInstaller.utils.osx import macosx_version_min

from installer.build import emptied, release_name, run
from installer.freeze import freeze
from installer.icons import write_icon

_PROJECT = "org.pcadesk.project"
_TABLES = [
    "public.comma-separated-values-text",
    "public.tab-separated-values-text",
    "public.plain-text",
    "com.microsoft.excel.xls",
    "org.openxmlformats.spreadsheetml.sheet",
    "org.oasis-open.opendocument.spreadsheet",
]


def build(work: Path, out: Path) -> None:
    application, volume = freeze(work) / "pcadesk.app", emptied(work / "volume")
    run("codesign", "--verify", "--deep", "--strict", application)  # PyInstaller only warns if it cannot sign
    application.rename(volume / "pcadesk.app")
    (volume / "Applications").symlink_to("/Applications")
    (volume / "Licences").symlink_to("pcadesk.app/Contents/Resources/licences")
    image = out / release_name(f"macos-{platform.machine()}.dmg")
    run("hdiutil", "create", "-volname", "pcadesk", "-srcfolder", volume, "-format", "ULFO", "-ov", image)


def bundle_settings(work: Path, analysis: Any) -> dict[str, Any]:
    """For the spec file. The Finder's files arrive as events, which the window handles itself."""
    binaries = [source for _, source, kind in analysis.binaries if kind != "SYMLINK"]
    return {
        "name": "pcadesk.app",
        "icon": str(write_icon(work / "pcadesk.icns", 1024)),
        "bundle_identifier": "org.pcadesk.pcadesk",
        "version": version("pcadesk"),
        "info_plist": {
            "CFBundleVersion": version("pcadesk"),
            "LSMinimumSystemVersion": _oldest_system(binaries),
            "CFBundleAllowMixedLocalizations": True,  # or the system's own dialogs stay in English
            "NSPrincipalClass": "NSApplication",
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.productivity",
            "CFBundleDocumentTypes": [
                _document("pcadesk project", [_PROJECT], "Editor", "Owner"),
                _document("Table", _TABLES, "Viewer", "Alternate"),
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": _PROJECT,
                    "UTTypeDescription": "pcadesk project",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["pcadesk"]},
                }
            ],
        },
    }


def _oldest_system(binaries: list[str]) -> str:
    """From their headers, since a wheel's name may promise more than its contents do."""
    return ".".join(map(str, max(map(macosx_version_min, binaries))))


def _document(name: str, types: list[str], role: str, rank: str) -> dict[str, Any]:
    return {
        "CFBundleTypeName": name,
        "LSItemContentTypes": types,
        "CFBundleTypeRole": role,
        "LSHandlerRank": rank,
    }


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
