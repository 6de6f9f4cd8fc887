"""Real processes are really killed, or really run out of room, in the middle of writing."""

import multiprocessing
import os
import re
import sys
import zipfile

import numpy as np
import psutil
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.table import Table
from pcadesk.formats.writing.files import write_table
from pcadesk.project.archive.file import save_project
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe

NAMES = ["a.pcadesk", "a.csv", "a.xlsx", "a.npy"]


def write(path, value, rows):
    table = Table.of_stores([value + np.arange(rows * 4).reshape(rows, 4) / 7], list("abcd"))
    if path.suffix == ".pcadesk":
        save_project(path, Project.of(table, Recipe()), {})
    else:
        write_table(table, path)


def content(path):
    """A workbook holds the time at which it was written, so only its sheet is compared."""
    return (
        zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")
        if path.suffix == ".xlsx"
        else path.read_bytes()
    )


def write_and_die(path, fatal, steps):
    """Kills this process outright at its `fatal`th call that touches a file."""

    def count(frame, event, function):
        if event in ("c_call", "c_return") and function.__name__ in (
            "open",
            "write",
            "seek",
            "fsync",
            "replace",
            "__exit__",
        ):
            steps.value += 1
            if steps.value == fatal:
                psutil.Process().kill()

    sys.setprofile(count)
    write(path, 2.0, 6)
    sys.setprofile(None)


def write_on_a_small_disk(path, answer):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    try:
        write(path, 2.0, 5000)
    except PcadeskError as error:
        answer.send(str(error))


@pytest.fixture(scope="module")
def processes():
    if sys.platform != "linux":  # Windows cannot fork, and macOS's own libraries may crash after one
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "rustpy_xlsxwriter"])
    return context


def run(processes, target, *args):
    process = processes.Process(target=target, args=args)
    process.start()
    process.join()
    return process.exitcode


@pytest.mark.parametrize("name", NAMES)
def test_a_kill_at_any_moment_leaves_the_old_file_or_the_new(tmp_path, processes, name):
    path, steps = tmp_path / name, processes.RawValue("i", 0)
    write(path, 1.0, 9)
    old_bytes, old = path.read_bytes(), content(path)
    assert run(processes, write_and_die, path, -1, steps) == 0
    new, total, seen = content(path), steps.value, []
    for fatal in sorted({*np.linspace(1, total, 20).astype(int).tolist(), *range(total - 14, total)}):
        path.write_bytes(old_bytes)
        steps.value = 0
        assert run(processes, write_and_die, path, fatal, steps) != 0
        seen.append([old, new].index(content(path)))
    assert seen == sorted(seen)
    assert set(seen) == {0, 1}


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
@pytest.mark.parametrize("name", [*NAMES, "a.parquet"])
def test_running_out_of_room_gives_a_message_and_keeps_the_old_file(tmp_path, processes, name):
    path = tmp_path / name
    path.write_text("old")
    heard, answer = processes.Pipe()
    assert run(processes, write_on_a_small_disk, path, answer) == 0
    assert heard.poll()
    assert re.search("could not be written. .*(too large for this disk|is full)", heard.recv())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [(name, "old")]
