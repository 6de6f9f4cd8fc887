"""The saved projects of format 1, and what the program that saved them gave on opening each."""

import json
from pathlib import Path

FORMAT_1 = Path(__file__).parent / "format-1"
NAMES = sorted(path.stem for path in FORMAT_1.glob("*.pcadesk"))


def path_of(name):
    return FORMAT_1 / f"{name}.pcadesk"


def record_of(name):
    return json.loads((FORMAT_1 / f"{name}.json").read_text("utf-8"))
