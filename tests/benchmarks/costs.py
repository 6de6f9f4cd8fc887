"""Work that must stay in proportion to the fit, on wide tables and with gaps."""

import sys
from functools import partial

import numpy as np
import psutil

import pcadesk
from pcadesk.base.assets import asset
from pcadesk.project.changes.assignments import exclude_rows, new_project
from pcadesk.project.changes.transpose import transposed
from tests.benchmarks import data
from tests.benchmarks.timing import best, heading, line, milliseconds, row, run
from tests.benchmarks.window import STALL_MS, opened, waited

_MOST = [np.inf, STALL_MS]


def costs():
    heading("Beside the plain work")
    _commands()
    _transposing()
    _one_gap()
    _wide_window()


def _commands():
    def seconds(*words):
        return best(partial(run, [sys.executable, "-m", "pcadesk", *words]), 2)[0]

    with data.scratch() as folder:
        source, out = data.write(folder / "in.csv", 1_500, 15_000), folder / "out.csv"
        plain = seconds("reduce", source, "-o", out)
        line("`reduce`, csv 1,500×15,000", plain)
        saving = seconds("reduce", source, "-o", out, "--save", folder / "saved.pcadesk")
        line("  with `--save`", saving, plain, most=1.5)
        line("  `assess`", seconds("assess", source), plain)


def _transposing():
    with data.scratch() as folder:
        values = np.abs(data.generated(200_000, 30)).round(2)
        values[np.random.default_rng(1).random(values.shape) < 0.05] = 777777
        pcadesk.write_table(data.table_of(values, labelled=True), path := folder / "in.csv")
        path.write_bytes(path.read_bytes().replace(b"777777.0", b"<0.01"))
        reading, table = best(partial(pcadesk.read_table, path), 2)
    line("read csv 200,000×30 with 5% non-detects", reading)
    seconds, project = best(partial(transposed, new_project(table)), 2)
    line("  transpose", seconds, reading)
    line("  fit that", best(lambda: pcadesk.fit(project.table).scores, 2)[0], reading)


def _one_gap():
    values = np.array(pcadesk.fit(pcadesk.read_table(asset("samples", "wine.xlsx"))).raw())
    whole = best(lambda: pcadesk.fit(values).scores)[0]
    line("`fit`, wine", whole)
    values[5, 5] = np.nan
    line("  with one gap", best(lambda: pcadesk.fit(values).scores)[0], whole)


def _wide_window():
    heading("200×60,000 in the window, ms", "time", "stall")
    with opened(200, 60_000) as (window, folder):
        for tab in ("components", "outliers"):
            milliseconds(f"the tab {tab}", *waited(window, partial(window.pages.show_page, tab)), most=_MOST)
        milliseconds("select all", *waited(window, partial(window.session.select, range(200))), most=_MOST)
        window.session.select([])
        memory = []
        for excluded in range(8):
            times = waited(window, partial(window.context.apply, "Exclude", exclude_rows([excluded])))
            memory.append(psutil.Process().memory_info().rss / 1e6)
        milliseconds("exclude a row", *times, most=_MOST)
        row("  its memory, MB", f"{(memory[-1] - memory[2]) / 5:,.0f}")
        write, path = window.context.actions["export_workbook"].trigger, folder / "results.xlsx"
        milliseconds("write the workbook", *waited(window, write, path), most=_MOST)
        row("  its size, MB", f"{path.stat().st_size / 1e6:,.0f}")
