"""Every plot, table and export either works with categories and with weights, or says why it does not."""

from contextlib import suppress
from functools import cache

import numpy as np
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.figure.marks import Line, Points
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.plot import Scene
from pcadesk.project.project import Project
from pcadesk.results.derived import DERIVED
from pcadesk.results.tables import TABLES
from tests.categories.mixed import fitted, frame

CASES = {
    "famd": ("famd", False, {}),
    "mca": ("mca", False, {}),
    "weighted": ("weighted_pca", False, {}),
    "famd with all": (
        "weighted_famd",
        True,
        {"rotate": "promax", "treat": ["log"], "exclude": [1], "supplementary": [2, 3]},
    ),
    "mca with gaps": ("mca", True, {"rotate": "varimax", "supplementary": [2]}),
    "weighted with gaps": ("weighted_pca", True, {"scale": "center", "exclude": [1]}),
}


@cache
def _scene(case):
    kind, gaps, choices = CASES[case]
    result = fitted(kind, frame(gaps), components=2, **choices)
    return Scene(Project.of(result.table, result.recipe), result, rows=result.table.row_ids[3:4])


def _is_sentence(words):
    return not words[:1].islower() and words.endswith(".")


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("plot", PLOTS)
def test_every_plot(case, plot):
    figure = PLOTS[plot].figure(_scene(case))
    if figure.message:
        assert _is_sentence(figure.message)
        assert plot not in ("scores", "scree", "retention", "loadings", "circle", "biplot", "influence")
    else:
        assert figure.marks
        assert np.isfinite([figure.x.range, figure.y.range]).all()
        assert not any(np.isinf(mark.y).any() for mark in figure.marks if isinstance(mark, Points | Line))
        assert "nan" not in figure.caption.split()


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", TABLES)
def test_every_table(case, name):
    result, declared = _scene(case).result, TABLES[name]
    if declared.applies(result):
        table = declared.make(result, {"rows": result.table.row_ids[5:20]}).table
        assert table.n_rows
        assert len(set(table.names)) == table.n_columns
    else:
        with suppress(PcadeskError):  # a refusal in words, and no other error
            declared.make(result)


@pytest.mark.parametrize("case", CASES)
def test_every_value_for_rows(case):
    result = _scene(case).result
    for derived in DERIVED.values():
        if result.fit.coded and derived.id in ("composite", "rank"):
            with pytest.raises(PcadeskError, match="do not apply"):
                derived.cells(result)
        else:
            assert len(derived.cells(result)) == result.table.n_rows
