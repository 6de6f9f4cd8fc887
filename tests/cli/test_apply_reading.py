"""The fitted table settles the decimal mark and the orientation of a few new rows."""

import json

import pytest
from openpyxl import Workbook

from pcadesk.cli import main
from pcadesk.formats.layout.question import OrientationQuestion
from pcadesk.formats.read import read_table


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


@pytest.mark.parametrize(("flag", "samples"), [("--transpose", 4), ("--no-transpose", 6)])
def test_a_doubtful_orientation_is_that_of_the_fitted_file(flag, samples, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [[f"x{i}", *(10 ** (i % 3) * (1 + (i + j * j) % 7 / 8) for j in range(4))] for i in range(6)]
    for name in ("fit.csv", "new.csv"):
        (tmp_path / name).write_text("\n".join([",S0,S1,S2,S3", *(",".join(map(str, row)) for row in rows)]))
    with pytest.raises(OrientationQuestion):
        read_table(tmp_path / "new.csv")
    assert main(["reduce", "fit.csv", flag, "--save", "model.pcadesk"]) == 0
    capsys.readouterr()
    assert main(["apply", "model.pcadesk", "new.csv", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"] == samples
