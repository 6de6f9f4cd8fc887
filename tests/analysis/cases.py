"""The reference cases, simulated tables, and plain NumPy to hold the engine against."""

import csv
import json
from functools import cache

import numpy as np

from pcadesk.data.table import Table
from tests.places import case


@cache
def reference(name):
    """A case's expected values, its active columns as an array, and all its columns as text."""
    expected = json.loads((case(name) / "expected.json").read_text("utf-8"))
    with (case(name) / "data.csv").open(encoding="utf-8", newline="") as stream:
        columns = {column[0]: column[1:] for column in zip(*csv.reader(stream), strict=True)}
    if expected["input"].get("variables_in_rows"):
        del columns[expected["input"]["label_column"]]
        return expected, np.array(list(columns.values()), float), columns
    active = [
        [float(cell or "nan") for cell in columns[name]] for name in expected["input"]["active_columns"]
    ]
    return expected, np.array(active).T.copy(), columns


def close(actual, expected, tolerance=1e-8):
    """Within a share of the largest expected entry."""
    expected = np.asarray(expected, float)
    assert np.shape(actual) == expected.shape
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * np.nanmax(np.abs(expected)))


def factors(rows, columns, rank=3, seed=0, noise=0.5):
    """Latent factors of falling strength, plus noise."""
    random = np.random.default_rng(seed)
    weights = random.standard_normal((rank, columns)) * np.linspace(2, 1, rank)[:, None]
    return random.standard_normal((rows, rank)) @ weights + noise * random.standard_normal((rows, columns))


def with_gaps(values, share, seed=0):
    return np.where(np.random.default_rng(seed).random(values.shape) < share, np.nan, values)


def by_svd(values, scale="center"):
    """Eigenvalues, eigenvectors under the sign rule, and scores."""
    centred = values - values.mean(axis=0)
    centred -= centred.mean(axis=0)
    deviations = centred.std(axis=0, ddof=1)
    divisors = {
        "center": 1,
        "standardize": deviations,
        "pareto": deviations**0.5,
        "range": np.ptp(values, axis=0),
    }
    scaled = centred / divisors[scale]
    _, singular, right = np.linalg.svd(scaled, full_matrices=False)
    vectors = right.T * np.sign(right[np.arange(len(right)), np.abs(right).argmax(axis=1)])
    count = min(len(values) - 1, values.shape[1])
    return singular[:count] ** 2 / (len(values) - 1), vectors, scaled @ vectors


def table_of(values, **others):
    """Columns x1, x2… and then the others."""
    return Table.of({**{f"x{at + 1}": column for at, column in enumerate(values.T)}, **others})


def ids(notices):
    return [notice.id for notice in notices]
