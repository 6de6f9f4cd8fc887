"""`pcadesk reduce` beside the peers' scripts: whole processes, from a file to a file."""

import os
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from tests.benchmarks import data
from tests.benchmarks.timing import difference, heading, line, process

PEERS = Path(__file__).with_name("peers")
FILES = [(".csv", 150, 4), (".csv", 500_000, 50), (".csv", 200, 20_000), (".xlsx", 50_000, 30)]


def _peers(suffix):
    """R is used if `Rscript` is on the path, and Orange if ORANGE_PYTHON names a Python that has it."""
    libraries = ["pandas", "polars"] if suffix == ".csv" or find_spec("fastexcel") else ["pandas"]
    found = {
        f"{name} + scikit-learn": [sys.executable, PEERS / "with_sklearn.py", name] for name in libraries
    }
    if shutil.which("Rscript") and suffix == ".csv":
        found["R data.table + prcomp"] = ["Rscript", PEERS / "with_prcomp.R"]
    if python := os.environ.get("ORANGE_PYTHON"):
        found["Orange"] = [python, PEERS / "with_orange.py"]
    return found


def _ours(source, target, k):
    return [sys.executable, "-m", "pcadesk", "reduce", source, "-o", target, "-k", k]


def _unit_scores(path):
    """Programs differ in dividing by n or by n−1."""
    scores = (
        pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path, engine="calamine")
    ).to_numpy()
    return scores / scores[:, 0].std()


def files():
    heading("reduce: standardised, 10 components")
    for suffix, rows, columns in FILES:
        with tempfile.TemporaryDirectory() as folder:
            source, target, k = Path(folder, "in" + suffix), Path(folder, "out" + suffix), min(10, columns)
            data.write(source, rows, columns)
            seconds, memory = process(_ours(source, target, k), 3)
            line(f"{suffix[1:]} {rows:,}×{columns:,}", seconds, memory=memory)
            scores = _unit_scores(target)
            for name, command in _peers(suffix).items():
                target.unlink()
                slower, memory = process([*command, source, target, k], 3 if rows * columns < 1000 else 1)
                line("  " + name, slower, seconds, memory, difference(scores, _unit_scores(target)))
            if rows == 500_000:
                data.write_messy(source, source)
                slower, memory = process(_ours(source, target, k), 3)
                line("  pcadesk, the same file messy", slower, seconds, memory)


def growth():
    heading("reduce at ten times the size")
    smaller = None
    for rows in (500_000, 5_000_000):
        with tempfile.TemporaryDirectory() as folder:
            data.write(Path(folder, "in.csv"), rows, 50)
            seconds, memory = process(_ours(Path(folder, "in.csv"), Path(folder, "out.csv"), 10), 1)
            line(f"csv {rows:,}×50 ({rows * 400 / 1e6:,.0f} MB of numbers)", seconds, smaller, memory)
            smaller = seconds
