"""`fit` beside scikit-learn; then on other kinds of data, and with every pre-treatment and statistic."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import pcadesk
from pcadesk.base.cache import Cache
from pcadesk.prepare.treatments import TREATMENTS
from pcadesk.results.tables import TABLES
from tests.benchmarks.data import generated, spectra, table_of, with_gaps
from tests.benchmarks.timing import best, difference, extra_memory, heading, line, size, survey

# Each shape, and how many times quicker than scikit-learn's own choice of solver it should be.
TARGETS = {
    (1_000_000, 50): 3,
    (100_000, 500): 2,
    (1000, 20_000): 2,
    (200, 20_000): 8,
    (5000, 3000): 3,
    (150, 4): 1,
}
SHAPES = [(178, 13), (100_000, 50), (1_000_000, 50), (200, 20_000)]


def ours(values):
    return pcadesk.fit(values, components=min(10, values.shape[1]), convention="sklearn").scores


def theirs(values, solver):
    scaled = StandardScaler().fit_transform(values)
    return PCA(min(10, values.shape[1]), svd_solver=solver, random_state=0, copy=False).fit_transform(scaled)


def fits():
    heading("fit: standardised, 10 components, scores")
    for shape, least in TARGETS.items():
        # ARPACK is never scikit-learn's own choice, but it is the quickest where both sides are long.
        _compare(
            size(*shape), generated(*shape), {"auto": least} | ({"arpack": None} if shape[1] > 500 else {})
        )
    _compare("5,000×3,000 of noise", generated(5000, 3000, factors=0), {"covariance_eigh": 1, "full": 1})


def _compare(name, values, solvers):
    own, repeats = partial(ours, values), 500 if values.size < 1000 else 7
    seconds, scores = best(own, repeats)
    line(name, seconds, memory=extra_memory(own))
    for solver, least in solvers.items():
        peer = partial(theirs, values, solver)
        slower, others = best(peer, repeats)
        memory, differs = extra_memory(peer) if slower < 3 else None, difference(scores, others)
        line(f"  scikit-learn ({solver})", slower, seconds, memory, differs, least, allowed=1e-9)


def kinds():
    survey("fit, by the kind of data", [*SHAPES, (2000, 2000)], _kinds)


def _kinds(rows, columns):
    values, names = generated(rows, columns), [f"v{at}_x" for at in range(columns)]
    texts = {"Sample": [f"S{row}" for row in range(rows)], "Group": ["abc"[row % 3] for row in range(rows)]}
    makers = {
        "float64": lambda: values,
        "Fortran order": lambda: np.asfortranarray(values),
        "float32": lambda: values.astype(np.float32),
        "integers": lambda: values.astype(np.int32),
        "an offset of 1e9": lambda: values + 1e9,
        "smooth spectra": lambda: spectra(rows, columns),
        "each column twice": lambda: np.tile(values[:, : (columns + 1) // 2], 2),
        "one gap": lambda: np.vstack([values[1:], [np.nan, *values[0, 1:]]]),
        "5% gaps": lambda: with_gaps(values),
        "pandas, with labels and groups": lambda: pd.DataFrame(values, columns=names).assign(**texts),
        "polars, with labels and groups": lambda: pl.from_numpy(values, names).hstack(pl.DataFrame(texts)),
    }
    return ((name, partial(pcadesk.fit, make(), components=5)) for name, make in makers.items())


def features():
    survey("Options with the fit; statistics after it", SHAPES, _features)


def _features(rows, columns):
    table = table_of(np.abs(generated(rows, columns)) + 1, labelled=True)
    fit = partial(pcadesk.fit, table, components=min(10, columns // 2))
    yield from ((f"treat {name}", partial(fit, treat=[name])) for name in TREATMENTS)
    yield from ((f"rotate {name}", partial(fit, rotate=name)) for name in ("varimax", "promax"))
    result = fit()

    def fresh():
        return replace(result, fit=replace(result.fit, cache=Cache()), cache=Cache())

    for name in ("outliers", "notices", "model"):
        yield name, lambda name=name: getattr(fresh(), name)
    for name in ("parallel_analysis", "cross_validation", "adequacy", "bootstrap"):
        yield name, lambda name=name: getattr(fresh(), name)()
    yield "project the same rows", partial(result.project, result.table)
    for name in (name for name, table in TABLES.items() if table.applies(result)):
        yield f"table {name}", partial(pcadesk.result_table, result, name)
