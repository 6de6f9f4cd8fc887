"""Adds or removes the command's folder in the user's PATH, which NSIS would cut at 1,024 characters."""

import sys
import winreg
from pathlib import Path

assert sys.platform == "win32"


def change(wanted: bool, folder: Path) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            text, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            text, kind = "", winreg.REG_EXPAND_SZ
        others = [entry for entry in text.split(";") if Path(entry) != folder] if text else []
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(others + [str(folder)] * wanted))


change({"add": True, "remove": False}[sys.argv[1]], Path(sys.executable).parent / "bin")
