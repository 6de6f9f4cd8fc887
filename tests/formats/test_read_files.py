"""Every sample file reads as its folder's expected.json says."""

import json
import re

import numpy as np
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.table_notices import table_notices
from pcadesk.formats.read import read_table
from tests.places import FILES, SHARED


def cases(folder):
    listing = folder / "expected.json"
    expected = json.loads(listing.read_text("utf-8")) if listing.exists() else {}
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
