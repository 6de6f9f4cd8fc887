"""Chooses the quickest way for peers/bare.py to read a file."""

import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tests.benchmarks.timing import alternating, run

_BARE = Path(__file__).with_name("peers") / "bare.py"


def bare_command(case, source, target, k):
    """Its time and that of floor.py's linear algebra are the floor of any Python program on the case."""
    commands = [
        [sys.executable, _BARE, reader, source, target, k, len(case.texts)] for reader in _readers(case)
    ]
    if len(commands) == 1:
        return commands[0]
    times = alternating(*(partial(run, command) for command in commands), repeats=2)
    return commands[times.index(min(times))]


def _readers(case):
    """Those that could be the quickest."""
    cells = case.rows * case.columns
    if case.form == "parquet":
        return ["with_polars"]
    if case.form == "xlsx":
        return ["with_calamine"] + ["with_polars"] * bool(find_spec("fastexcel"))
    by_polars = ["with_polars"] * (case.columns < 5000) + ["as_one_column"] * (case.columns > 300)
    return ["with_msgspec"] * (cells < 6e6) + by_polars * (cells > 5e5)
