"""Result tables are English for scripts, whatever the language. Run as a script, it prints them all."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pcadesk
from pcadesk.base.progress import silent
from pcadesk.base.translation import VARIABLE, shown
from pcadesk.data.table import Table
from pcadesk.formats.writing import cell_values
from pcadesk.formats.writing.files import write_table
from pcadesk.results.tables import TABLES
from pcadesk.results.tables.building import translated

# Columns of whole sentences, which are in the user's language.
PROSE = {"Reason", "In words", "What marks it"}
# The user's own, which happen to be words of ours.
VARIABLES = ["Rank", "All variables", "Eigenvalue", "Mean, m", "Kept", "Communality"]


def fits():
    random = np.random.default_rng(0)
    values = np.rint(random.normal(size=(60, 2)).repeat(3, axis=1) + random.normal(4, 0.6, (60, 6)))
    values[5, 1], values[58, 0] = np.nan, 40
    columns = dict(zip(VARIABLES, values.T, strict=True))
    table = Table.of({**columns, "Status": ["outlier", "pass", "yes"] * 20, "Depth": random.normal(size=60)})
    common = {"components": 2, "exclude": [0], "supplementary": [58, 59]}
    roles = {"Status": "group", "Depth": "supplementary"}
    for rotate in ("varimax", "oblimin"):
        yield pcadesk.fit(table, roles=roles, rotate=rotate, clusters=3, **common)
    yield pcadesk.fit(table, roles=roles | {"Status": "variable"}, **common)


def tables(folder):
    """By id, from the first fit that has it: the file's lines, and the columns as they are shown."""
    found, path = {}, folder / "table.csv"
    for result in fits():
        for key, kind in TABLES.items():
            if key not in found and kind.applies(result):
                write_table(table := kind.make(result).table, path)
                names, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
                cells = [table.texts(at).tolist() for at in range(table.n_columns)]
                found[key] = {
                    "sheet": kind.heading(result),
                    "for the window": [
                        shown(kind.heading(result)),
                        *cell_values.rows(translated(table), False, silent),
                    ],
                    "names": names,
                    "rows": [
                        [c for name, c in zip(names, row, strict=True) if name not in PROSE] for row in rows
                    ],
                    "shown": [
                        [*map(shown, [name, *own])] for name, own in zip(table.names, cells, strict=True)
                    ],
                }
    return found


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    command = [sys.executable, __file__, str(tmp_path_factory.mktemp("chinese"))]
    settings = {VARIABLE: "zh_CN", "PYTHONPATH": str(Path(pcadesk.__file__).parents[1])}
    return json.loads(subprocess.check_output(command, env=os.environ | settings))


def test_every_table_is_written_alike_in_both_languages(chinese, tmp_path):
    english = tables(tmp_path)
    assert set(english) == set(TABLES)
    for key, own in english.items():
        for part in ("sheet", "names", "rows"):
            assert chinese[key][part] == own[part], key


def test_our_words_are_shown_in_chinese_and_the_users_are_not(chinese):
    def columns(key):
        return {name: cells for name, *cells in chinese[key]["shown"]}

    assert columns("eigenvalues")["保留"][0] == "是"
    assert columns("new_samples")["判定结果"] == ["不合格", "合格"]
    assert list(columns("correlation_matrix")) == ["变量", *VARIABLES]
    assert columns("kmo")["变量"] == ["全部变量", *VARIABLES]
    assert columns("diagnostics")["Status（原始）"][:3] == ["outlier", "pass", "yes"]


def test_the_window_exports_its_own_words_on_sheets_whose_names_all_differ(chinese):
    sheet, names, first, *_ = chinese["eigenvalues"]["for the window"]
    assert (sheet, first[names.index("保留")]) == ("特征值（未旋转）", "是")
    assert len({own["for the window"][0] for own in chinese.values()}) == len(TABLES)


if __name__ == "__main__":
    print(json.dumps(tables(Path(sys.argv[1]))))
