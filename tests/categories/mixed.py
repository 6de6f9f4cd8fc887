"""The table that these tests share, and its analyses with categories and with weights."""

import json

import numpy as np
import pandas as pd

import pcadesk
from tests.places import TESTS

FOLDER = TESTS / "reference" / "mixed"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
NUMBERS, TEXTS = (
    ["pH", "Conductivity", "Calcium", "Nitrate"],
    ["Land use", "Lectures", "Examples", "Feedback"],
)
_CATEGORIES = dict.fromkeys(TEXTS, "variable")
ROLES = {
    "famd": dict.fromkeys(NUMBERS, "variable") | _CATEGORIES,
    "mca": dict.fromkeys(NUMBERS, "ignored") | _CATEGORIES,
    "pca": dict.fromkeys(NUMBERS[:3], "variable") | {"Nitrate": "supplementary", "Land use": "group"},
}


def frame(gaps=False):
    data = pd.read_csv(FOLDER / "data.csv")
    if gaps:
        data["Season"] = np.resize(["wet", "dry"], len(data))
        data.loc[[3, 20], "Lectures"], data.loc[[3, 7], "pH"] = None, np.nan
    return data


def fitted(kind, data=None, **choices):
    """`kind` is "famd", "mca" or "pca", with "weighted_" before it for row weights."""
    roles = ROLES[kind.removeprefix("weighted_")] | {"Flow": "weight" if "weighted" in kind else "ignored"}
    return pcadesk.fit(frame() if data is None else data, roles=roles, **choices)


def alike(found, expected, signed=True):
    """In the leading components that `expected` has, each of whose signs is free."""
    expected = np.array(expected)
    found = np.asarray(found)[tuple(map(slice, expected.shape))]
    flips = np.sign((found * expected).sum(axis=0)) if signed and expected.ndim > 1 else 1
    np.testing.assert_allclose(found * flips, expected, atol=1e-8 * np.abs(expected).max(), rtol=0)
