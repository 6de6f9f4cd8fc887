"""The fitted columns settle the decimal mark of a few new rows."""

import json

import pytest
from openpyxl import Workbook

from pcadesk.cli import main


@pytest.mark.parametrize(("size", "value"), [(1000, 4228), (1, 4.228)])
def test_one_row_of_a_workbook_is_read_like_the_fitted_column(size, value, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [f"S{n},{n % 3}.5,{n * n % 7}.25,{size * (3 + n % 5 / 2)}" for n in range(12)]
    (tmp_path / "fit.csv").write_text("\n".join(["Sample,u,v,y", *rows]))
    assert main(["reduce", "fit.csv", "--save", "model.pcadesk"]) == 0
    scores = []
    for cell in (value, "4,228"):
        book = Workbook()
        book.active.append(["Sample", "u", "v", "y"])
        book.active.append(["new", 1.5, 2.25, cell])
        book.save("new.xlsx")
        capsys.readouterr()
        assert main(["apply", "model.pcadesk", "new.xlsx", "--json"]) == 0
        scores.append(json.loads(capsys.readouterr().out)["scores"])
    assert scores[0] == scores[1]
