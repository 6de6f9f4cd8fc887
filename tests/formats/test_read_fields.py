"""The file that each field's own software exports gives the right fit with no option."""

import json
from pathlib import Path

import pytest

from pcadesk.cli import main

FIELDS = Path(__file__).parent / "fields"
EXPECTED = json.loads((FIELDS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_an_export_is_fitted_as_its_field_would_fit_it(capsys, name):
    expected = EXPECTED[name]
    status = main(["reduce", str(FIELDS / name), "--scale", "standardize", "--json"])
    output = capsys.readouterr()
    if status and "or_refusal" in expected:
        assert expected["or_refusal"] in output.err
        return
    assert status == 0, output.err
    fit = json.loads(output.out)
    assert len(fit["variables"]) == expected["variables"]
    assert set(fit["variables"]).isdisjoint(expected["not_variables"])
    if "rows" in expected:
        assert fit["rows"] == expected["rows"]
    if "first_variable" in expected:
        assert fit["variables"][0].startswith(expected["first_variable"])
    if "mentions" in expected:
        assert expected["mentions"] in " ".join(fit["notices"]).lower()
    if "first_ratio" in expected:
        assert fit["explained_ratio"][0] == pytest.approx(expected["first_ratio"], abs=5e-5)
