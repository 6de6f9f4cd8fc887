"""Every sample file reads as its folder's expected.json says."""

import json
import re

import numpy as np
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.table_notices import table_notices
from pcadesk.formats.read import read_table
from tests.formats.reading import numbers
from tests.places import FILES, SHARED

# Files under other licences, which lie beside the project. Each shows as skipped where it is absent.
PUBLIC = """asparagus_elements.csv bike_counts.csv colorants.xls economic_indicators.xls garnets.xlsx
    incombustible_nir.csv iris_excel97.xls iris_google_sheets.xlsx league_two_level_header.csv
    moisture_nir.xls particle_sizes.xls password.ods password.xlsb penguins_raw.csv pyroxene_experiments.xlsx
    raman_wide.csv readods_datasets.ods readxl_datasets.xlsx scores_spaces.csv sediment_oxides.csv
    tecator.csv venice_lagoon.xls washing_no_header.xls wheat_sizes.xls whisky_spectra.xls wines.xls
    wines_semicolon.csv"""


def cases(folder):
    if not folder.exists():
        skip = pytest.mark.skip(reason=f"needs ../shared/files/{folder.name}")
        return [pytest.param(None, None, id=name, marks=skip) for name in PUBLIC.split()]
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    return [pytest.param(folder / name, case, id=name) for name, case in expected.items()]


def agree(names, wanted, loose):
    pairs = zip(names, wanted, strict=True)
    return all(not want or want == name or (loose and want in name) for name, want in pairs)


@pytest.mark.parametrize(("path", "expected"), cases(FILES) + cases(SHARED / "files" / "public"))
def test_a_file_reads_as_a_sensible_person_would_read_it(path, expected):
    if expected["outcome"] == "message":
        with pytest.raises(PcadeskError) as problem:
            read_table(path)
        assert all(re.search(words, str(problem.value), re.IGNORECASE) for words in expected["mentions"])
        return
    table = read_table(path)
    either = [name or "Column 1" for name in expected.get("either", [])]
    numbers = [c for c in range(table.n_columns) if table.is_number[c] and table.names[c] not in either]
    texts = [c for c in range(table.n_columns) if c not in numbers]
    values = np.column_stack([table.numbers(c) for c in numbers])
    assert table.n_rows == expected["rows"]
    assert agree([table.names[c] for c in texts], expected["text"], expected.get("loose_names"))
    if expected["numeric"] is not None:
        assert agree([table.names[c] for c in numbers], expected["numeric"], expected.get("loose_names"))
    assert np.isnan(values).sum() == expected["missing"]
    np.testing.assert_allclose(np.nansum(values, axis=0), expected["sums"], rtol=1e-9, atol=1e-12)
    if "labels" in expected:
        assert [table.text(row, texts[0]) for row in range(3)] == expected["labels"]
    assert table.source.used.sheet == expected.get("sheet", table.source.used.sheet)
    assert all(str(notice).endswith(".") for notice in table_notices(table, guess_roles(table)))


def test_a_eurostat_export_keeps_the_year_whose_numbers_are_flagged():
    table = read_table(FILES / "marked_numbers.tsv")
    assert table.is_number.tolist() == [False] + [True] * 8
    assert (table.numbers(4)[:3].tolist(), table.text(1, 4)) == ([74, 84, 99], "84 b")
    assert np.isnan(table.numbers(1)).tolist() == [True] * 2 + [False] * 22


def test_a_survey_loses_its_codes_and_nothing_else():
    path = FILES / "missing_code.csv"
    written = np.loadtxt(path, delimiter=",", skiprows=1)
    np.testing.assert_array_equal(numbers(read_table(path)), np.where(written == 99, np.nan, written))
