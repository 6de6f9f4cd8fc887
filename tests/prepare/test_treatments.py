"""Each pre-treatment against SciPy or its formula, its inverse, and its refusals."""

import numpy as np
import pytest
from scipy import signal, stats

import pcadesk
from pcadesk import PcadeskError
from pcadesk.prepare.problems import Remediable
from pcadesk.prepare.treatments import TREATMENTS, described, parse_step, spelled, with_step
from pcadesk.recipe import Step
from tests.analysis.cases import close, factors, table_of
from tests.prepare.studies import STUDY_STEPS

VALUES = np.round(factors(14, 9) + 15, 1)
SHARES = VALUES / VALUES.sum(axis=1, keepdims=True)
EXPECTED = {
    "log": np.log10(VALUES),
    "log:offset=1,base=e": np.log1p(VALUES),
    "sqrt": VALUES**0.5,
    "ranks": stats.rankdata(VALUES, axis=0),
    "normalise": SHARES,
    "normalize:by=median": VALUES / np.median(VALUES, axis=1, keepdims=True),
    "normalise:by=pqn": SHARES / np.median(SHARES / np.median(SHARES, axis=0), axis=1, keepdims=True),
    "clr": np.log(VALUES / stats.gmean(VALUES, axis=1, keepdims=True)),
    "log_cpm": np.log2((SHARES * VALUES.sum(axis=1).mean() + 2) / (VALUES.sum(axis=1).mean() + 4) * 1e6),
    "hellinger": SHARES**0.5,
    "top:n=3": VALUES[:, stats.rankdata(-VALUES.std(axis=0)) <= 3],
    "top": VALUES,
    "snv": stats.zscore(VALUES, axis=1, ddof=1),
    "msc": [(row - b) / a for row in VALUES for a, b in [np.polyfit(VALUES.mean(axis=0), row, 1)]],
    "detrend:order=1": signal.detrend(VALUES),
    "savgol:window=5": signal.savgol_filter(VALUES, 5, 2),
    "savgol:window=9,order=3,derivative=2": signal.savgol_filter(VALUES, 9, 3, 2),
    "range:from=x3,to=x5": VALUES[:, 2:5],
    "range:from=x3,remove=yes": VALUES[:, :2],
}


def test_every_pretreatment_is_covered():
    assert {parse_step(text).id for text in [*EXPECTED, *STUDY_STEPS]} == set(TREATMENTS)


@pytest.mark.parametrize("text", EXPECTED)
def test_values(text):
    close(pcadesk.fit(table_of(VALUES), treat=[text]).treated(), EXPECTED[text], 1e-11)
    assert parse_step(spelled(parse_step(text))) == parse_step(text)


@pytest.mark.parametrize("steps", [[text] for text in EXPECTED] + [["sqrt", "snv", "range:to=x6", "detrend"]])
def test_every_component_gives_the_data_back(steps):
    result = pcadesk.fit(table_of(VALUES), treat=steps, variance=1)
    assert result.invertible != steps[0].startswith("savgol")
    close(result.reconstruct(), result.raw() if result.invertible else result.treated())


def test_new_values_take_the_ranks_of_the_fitted_ones():
    new = pcadesk.fit([[10, 1], [20, 3], [20, 2], [40, 5]], treat=["ranks"]).project([[30, 0], [99, 3]])
    assert new.treated(slice(None)).tolist() == [[3.25, 1], [4, 3]]


def test_a_range_of_wavelengths_may_end_between_them_and_run_downwards():
    table = pcadesk.Table.of({str(2000 - 4 * at): column for at, column in enumerate(factors(9, 60).T)})
    assert pcadesk.fit(table, treat=["range:from=1901,to=1913"]).variable_names == ["1912", "1908", "1904"]


@pytest.mark.parametrize(("step", "cell"), [("log", 0), ("log", -3), ("clr", 0)])
def test_an_impossible_value_names_its_cell_and_its_remedy_works(step, cell):
    values = VALUES.copy()
    values[3, 2] = cell
    with pytest.raises(Remediable, match="1 cell: “x3” of “Row 4”") as caught:
        pcadesk.fit(table_of(values), treat=[step])
    params = caught.value.notice.params
    steps = with_step((Step(step),), Step(params["step"], params["options"]))
    assert np.isfinite(pcadesk.fit(values, treat=map(spelled, steps)).scores).all()
    without = pcadesk.fit(values, treat=[step], exclude=[3])
    assert np.isnan(without.scores[3]).all()
    assert without.project(values).status[3] == "cannot be treated"


@pytest.mark.parametrize("step", ["snv", "msc", "normalise"])
def test_a_row_that_cannot_be_treated_is_named(step):
    with pytest.raises(Remediable, match="1 row: “Row 15”"):
        pcadesk.fit(np.vstack([VALUES, np.full(9, 0.1 * (step != "normalise"))]), treat=[step])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("smooth", "not a pre-treatment"),
        ("snv:window=3", "takes none"),
        ("savgol:15", "name=value"),
        ("savgol:window=4", "odd"),
        ("savgol", "wider than the 9"),
        ("savgol:window=3,order=3", "less than the window"),
        ("savgol:window=5,derivative=3", "order of at least 3"),
        ("range:from=zinc", "“zinc”"),
        ("range:remove=yes", "leaves no column"),
        ("log:offset=much", "must be a number"),
    ],
)
def test_a_wrong_step_is_explained(text, words):
    with pytest.raises(PcadeskError, match=words):
        pcadesk.fit(VALUES, treat=[text])


def test_steps_in_words_and_with_commas():
    assert (
        described(parse_step("savgol:derivative=1"))
        == "Savitzky-Golay (window 11, polynomial order 2, derivative 1)"
    )
    step = Step("range", {"from": "2,4-D", "to": "a=b"})
    assert parse_step(spelled(step)) == step


def test_log_cpm_is_edgers_and_new_rows_use_the_fitted_library_size():
    counts = [[0, 10, 90], [5, 0, 995], [40, 7, 203]]
    by_edger = [
        [12.10502008203, 16.65960893371, 19.77390506630],
        [13.19248292328, 12.10502008203, 19.91799955328],
        [17.31447344766, 14.97291654603, 19.62622789826],
    ]
    result = pcadesk.fit(counts, treat=["log_cpm"])
    close(result.treated(), by_edger, 1e-11)
    close(result.project(counts[:1]).treated(slice(None)), by_edger[:1], 1e-11)
