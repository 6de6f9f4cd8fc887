"""Work on files: `pcadesk reduce` beside the peers' scripts, projects, and every format."""

import os
import shutil
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

import pcadesk
from pcadesk.formats.writing.files import SUFFIXES
from pcadesk.formats.writing.xlsx import MOST_COLUMNS
from pcadesk.project.archive.file import load_project, save_project
from pcadesk.project.project import Project
from tests.benchmarks import data
from tests.benchmarks.bare_process import bare_command
from tests.benchmarks.cases import Case
from tests.benchmarks.floor import floor
from tests.benchmarks.timing import best, difference, heading, line, process, run, size, survey

PEERS = Path(__file__).with_name("peers")
PANDAS, POLARS, R, ORANGE = (
    "pandas + scikit-learn",
    "polars + scikit-learn",
    "R data.table + prcomp",
    "Orange",
)
_TWICE = dict.fromkeys([PANDAS, POLARS, R, ORANGE], 2)
# Each file, whether it has an id and a group, and how many times quicker than each peer it should be.
TARGETS = {
    (".csv", 150, 4, False): {PANDAS: 3},
    (".csv", 500_000, 50, False): _TWICE,
    (".csv", 500_000, 50, True): {POLARS: 2},
    (".csv", 200, 20_000, False): _TWICE,
    (".xlsx", 50_000, 30, False): {POLARS: 3, ORANGE: 10},
}


def peers(suffix):
    """R is used if `Rscript` is on the path, and Orange if ORANGE_PYTHON names a Python that has it."""
    found = {PANDAS: [sys.executable, PEERS / "with_sklearn.py", "pandas"]}
    if suffix == ".csv" or find_spec("fastexcel"):
        found[POLARS] = [sys.executable, PEERS / "with_sklearn.py", "polars"]
    if shutil.which("Rscript") and suffix == ".csv":
        found[R] = ["Rscript", PEERS / "with_prcomp.R"]
    if python := os.environ.get("ORANGE_PYTHON"):
        found[ORANGE] = [python, PEERS / "with_orange.py"]
    return found


def _ours(source, target, k):
    return [sys.executable, "-m", "pcadesk", "reduce", source, "-o", target, "-k", k]


def _scores(path):
    scores = (pd.read_csv if path.suffix == ".csv" else partial(pd.read_excel, engine="calamine"))(path)
    return scores.select_dtypes("number").to_numpy()


def files():
    heading("reduce: standardised, 10 components")
    for (suffix, rows, columns, labelled), targets in TARGETS.items():
        with data.scratch() as folder:
            source = data.write(folder / f"in{suffix}", rows, columns, labelled)
            target, k = folder / f"out{suffix}", min(10, columns)
            seconds, memory = process(_ours(source, target, k))
            line(
                f"{suffix[1:]} {size(rows, columns)}" + " with an id and a group" * labelled,
                seconds,
                memory=memory,
            )
            scores = _scores(target)
            if targets is _TWICE:
                data.write_messy(folder / "messy.csv", source)
                slower, memory = process(_ours(folder / "messy.csv", target, k))
                differs = difference(scores[:-1], _scores(target)[:-1])  # the last row has lost a number
                line("  pcadesk, the same file messy", slower, seconds, memory, differs, most=1.5)
            else:
                saving = [*_ours(source, target, k), "--save", folder / "saved.pcadesk"]
                line("  pcadesk, with `--save`", process(saving)[0], seconds, most=1.5)
            least = _floor(source, target, rows, columns, labelled, k)
            line("  the floor", least, seconds)
            for name, command in peers(suffix).items():
                if labelled and name not in targets:
                    continue
                target.unlink()
                slower, memory = process([*command, source, target, k])
                differs = difference(scores, _scores(target))
                line("  " + name, slower, seconds, memory, differs, targets.get(name))


def _floor(source, target, rows, columns, labelled, k):
    case = Case("command", source.suffix[1:], rows, columns, 12, k, texts=("Sample", "Group") * labelled)
    bare = bare_command(case, source, target.with_suffix(".csv"), k)
    return best(partial(run, bare))[0] + floor(case, data.generated(rows, columns), k)


def growth():
    heading("reduce at ten times the size")
    smaller = None
    for rows in (500_000, 5_000_000):
        with data.scratch() as folder:
            seconds, memory = process(_ours(data.write(folder / "in.csv", rows, 50), folder / "out.csv", 10))
            name = f"csv {size(rows, 50)} ({rows * 400 / 1e6:,.0f} MB of numbers)"
            line(name, seconds, smaller, memory, most=smaller and 12)
            smaller = seconds


def parallel_analysis():
    heading("Parallel analysis, with the fit")
    with data.scratch() as folder:
        source = data.write(folder / "in.csv", 20_000, 50)
        table = pcadesk.read_table(source)
        seconds, found = best(lambda: pcadesk.fit(table).parallel_analysis())
        line(f"20,000×50, {found.draws:,} draws", seconds)
        if shutil.which("Rscript"):
            slower, retained = map(float, run(["Rscript", PEERS / "with_psych.R", source]).split()[-2:])
            line("  psych::fa.parallel, 100 draws", slower, seconds, None, abs(retained - found.retained), 20)


def projects():
    heading("A project of 1,000,000×50, and its model")
    values = data.generated(1_000_000, 50)
    with data.scratch() as folder:
        raw, path = folder / "raw.npy", folder / "saved.pcadesk"
        writing, reading = best(partial(_write_raw, raw, values))[0], best(partial(np.load, raw))[0]
        line("write the raw array, with fsync", writing)
        line("read the raw array", reading)
        for name, labelled in (("numbers alone", False), ("with a million labels", True)):
            result = pcadesk.fit(data.table_of(values, labelled), components=10)
            save = partial(save_project, path, Project.of(result.table, result.recipe), {1: result.model})
            line(f"{name}: save", best(save)[0], writing, most=1.5)
            line(f"{name}: read", best(partial(load_project, path))[0], reading, most=1.5)
            seconds, again = best(partial(pcadesk.load, path))
            differs = difference(result.scores, again.scores)
            line(f"{name}: read and score", seconds, reading, None, differs, most=1.5, allowed=1e-12)


def _write_raw(path, values):
    with path.open("wb") as stream:
        np.save(stream, values)
        os.fsync(stream.fileno())


def formats():
    survey("Formats", [(178, 13), (50_000, 50), (500_000, 50), (200, 20_000)], _formats)


def _formats(rows, columns):
    values = data.generated(rows, columns).round(4)
    plain = data.table_of(values)
    fits_sheet = rows * columns < 5_000_000 and columns <= MOST_COLUMNS
    tables = {suffix: plain for suffix in SUFFIXES if suffix != ".xlsx" or fits_sheet} | {
        "with labels.csv": data.table_of(values, labelled=True),
        "with 20 text columns.csv": data.table_of(values, labelled=True, groups=19),
        "with labels.parquet": data.table_of(values, labelled=True),
        "with 5% gaps.csv": data.table_of(data.with_gaps(values)),
    }
    with data.scratch() as folder:
        for name, table in tables.items():
            path = folder / f"table {name}"
            yield f"write {name}", partial(pcadesk.write_table, table, path)
            yield f"read {name}", partial(pcadesk.read_table, path)
        path.write_bytes(path.read_bytes().replace(b",,", b",NA,"))
        yield "read with 5% NA.csv", partial(pcadesk.read_table, path)
