"""Every version of the format must open for ever, and give the numbers that it gave."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from pcadesk.analysis.analyse import analyse, restore
from pcadesk.project.archive.file import VERSION, load_project, save_project
from tests.places import TESTS

SAVED = TESTS / "project" / "saved"


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_project_of_each_version_opens_and_gives_its_numbers(version):
    if version == VERSION and not (SAVED / f"format-{version}.pcadesk").exists():
        pytest.skip("needs `python -m tests.project.saved.example`, once this format is final")
    project, models = load_project(SAVED / f"format-{version}.pcadesk")
    model = models[project.current]
    table, expected = project.table, json.loads((SAVED / f"format-{version}.json").read_text("utf-8"))
    assert (table.n_rows, table.names[7], table.units[7]) == (29, "Fe", "mg/L")
    assert [table.text(0, 1), table.text(2, 7), table.text(7, 5), table.text(6, 0)] == [
        "河",
        "<0.05",
        "1.25",
        "S8",
    ]
    restored = restore(table, project.recipe, model)
    new = restored.project(project.new_samples[0])
    np.testing.assert_allclose(restored.rotated_scores, expected["scores"], atol=1e-10)
    np.testing.assert_allclose(new.rotated_scores, expected["new_scores"], atol=1e-10)
    np.testing.assert_allclose(new.q, expected["new_q"], rtol=1e-8)
    # How many components estimate the gaps is the program's choice, which a later version may make otherwise.
    refit = analyse(table, replace(project.recipe, missing_rank=restored.missing_rank))
    np.testing.assert_allclose(refit.rotated_scores, expected["scores"], atol=1e-3)


def test_the_reader_in_the_manual_works_without_pcadesk(tmp_path, monkeypatch):
    manual = (TESTS.parent / "docs" / "project-format.md").read_text("utf-8")
    code, names = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {}
    assert "import pcadesk" not in code
    monkeypatch.chdir(tmp_path)
    save_project("study.pcadesk", *load_project(SAVED / "format-1.pcadesk"))
    exec(code, names)
    table = load_project("study.pcadesk")[0].table
    assert names["data"]["Site"] == table.texts(1).tolist()
    assert names["data"]["Fe"][1:4] == [table.numbers(7)[1], "<0.05", table.numbers(7)[3]]
    assert names["eigenvectors"].shape == (8, 3)
