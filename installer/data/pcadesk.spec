# PyInstaller runs this file, and gives it the names that it does not import.
import sys
from pathlib import Path

from installer.freeze import analysed

work, on_macos = Path(DISTPATH).parent, sys.platform == "darwin"
analysis = analysed(work)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="pcadesk", console=not on_macos)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="pcadesk")
if on_macos:
    from installer.macos import bundle_settings

    BUNDLE(folder, **bundle_settings(work, analysis))
