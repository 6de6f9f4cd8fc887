"""Tables with groups, and R's numbers for them."""

import json

import numpy as np
import pandas as pd

import pcadesk
from tests.places import TESTS, case

EXPECTED = json.loads((TESTS / "reference" / "groups.json").read_text())


def frame(name):
    return pd.read_csv(case(name) / "data.csv")


def wine_in_batches():
    """As groups.R makes them."""
    rows = np.arange(1, 179)
    return frame("wine").assign(Batch=np.where((rows % 4 == 0) | (rows > 120), "late", "early"))


def fitted(values, scale="standardize", roles=(), **more):
    """Keywords that begin with a capital are group columns, and the others are settings."""
    groups = {name: [f"g{each}" for each in more.pop(name)] for name in list(more) if name[0].isupper()}
    table = pcadesk.Table.of_stores([np.asarray(values, float)], [f"x{at}_" for at in range(len(values.T))])
    table = pcadesk.Table.of({**groups, **dict(zip(table.names, values.T, strict=True))})
    every = dict.fromkeys(table.names, "variable") | dict.fromkeys(groups, "group") | dict(roles)
    return pcadesk.fit(table, scale=scale, roles=every, **more)
