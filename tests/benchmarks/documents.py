"""Whole files in the window: the launch, and the longest stall in opening, fitting, saving or exporting."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from tests.benchmarks import data
from tests.benchmarks.from_files import PANDAS, peers
from tests.benchmarks.gestures import browsing, refits
from tests.benchmarks.timing import heading, line, milliseconds, process, row, size
from tests.benchmarks.window import STALL_MS, find_screen, opened, typical, waited

_MOST = [np.inf, STALL_MS]
_OUTPUTS = {
    "save_as": ["project.pcadesk"],
    "export_reduced": ["scores.csv", "scores.parquet", "scores.xlsx"],
    "export_data": ["data.csv"],
    "export_figure": ["figure.pdf", "figure.png"],
    "export_report": ["report.pdf", "report.html"],
    "export_workbook": ["results.xlsx"],
}


def launch():
    heading("Launch to a drawn scores plot")
    find_screen()
    with data.scratch() as folder:
        source = data.write(folder / "in.csv", 150, 4)
        seconds, memory = process([sys.executable, Path(__file__).with_name("first_plot.py"), source])
        line("csv 150×4", seconds, memory=memory)
        slower, memory = process([*peers(".csv")[PANDAS], source, folder / "out.csv", 4])
        line(f"  {PANDAS}, with no plot", slower, seconds, memory, least=1)
    for modules in ("numpy", "numpy, polars", "numpy, PySide6.QtWidgets, pyqtgraph"):
        line(f"Python, only importing {modules}", process([sys.executable, "-c", f"import {modules}"])[0])


def stalls():
    for suffix, *shape in ((".xlsx", 50_000, 30), (".csv", 200, 20_000), (".csv", 1_000_000, 50)):
        heading(f"{suffix[1:]} {size(*shape)} with labels, ms", "time", "stall")
        with opened() as (window, folder):
            _open(window, data.write(folder / f"in{suffix}", *shape, labelled=True))
            for command, names in _OUTPUTS.items():
                for name in names:
                    _write(window, command, folder / name)
            _open(window, folder / "project.pcadesk")


def largest():
    heading("csv 5,000,000×50 in the window, ms", "time", "stall")
    with opened() as (window, folder):
        _open(window, data.write(folder / "in.csv", 5_000_000, 50))
        row("memory, MB", f"{psutil.Process().memory_info().rss / 1e6:,.0f}")
        for name, act in (browsing(window) | refits(window)).items():
            milliseconds(name, *typical(window, act, 3), most=_MOST)


def _open(window, path):
    times = waited(window, partial(window.documents.open, path))
    milliseconds(f"open {path.name}, to painted plots", *times, most=_MOST)


def _write(window, command, path):
    times = waited(window, window.context.actions[command].trigger, path)
    if not path.exists():
        raise SystemExit(f"The window did not write {path.name}.")
    milliseconds(f"write {path.name}", *times, most=_MOST)
