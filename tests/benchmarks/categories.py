"""FAMD and MCA beside prince, from a pandas DataFrame to the scores."""

from functools import partial
from importlib.util import find_spec

import numpy as np
import pandas as pd

import pcadesk
from tests.benchmarks.timing import alternating, difference, extra_memory, heading, marked, row

TARGET, COMPONENTS = 5, 5
# Rows, columns of numbers, columns of categories, and the most levels that one of those has.
SHAPES = [(50_000, 0, 20, 8), (50_000, 10, 10, 8), (50_000, 0, 10, 100), (50_000, 30, 3, 20)]


def mixed(rows, numbers, categories, most_levels):
    """Columns that follow five hidden factors of falling strength."""
    random = np.random.default_rng(0)
    width = numbers + categories
    loadings = random.standard_normal((COMPONENTS, width)) * 0.8 ** np.arange(COMPONENTS)[:, None]
    values = random.standard_normal((rows, COMPONENTS)) @ loadings + random.standard_normal((rows, width))
    columns = {f"v{at}_x": values[:, at] for at in range(numbers)}
    for at in range(numbers, width):
        count = random.integers(2, most_levels + 1)
        codes = np.searchsorted(np.quantile(values[:, at], np.arange(1, count) / count), values[:, at])
        columns[f"c{at}_x"] = np.array([f"level {code}" for code in range(count)])[codes]
    return pd.DataFrame(columns)


def _ours(frame):
    return pcadesk.fit(frame, roles=dict.fromkeys(frame, "variable"), components=COMPONENTS).scores


def _theirs(frame, has_numbers, engine="sklearn"):
    import prince

    model = (prince.FAMD if has_numbers else prince.MCA)(
        n_components=COMPONENTS, random_state=0, engine=engine
    )
    return model.fit(frame).row_coordinates(frame).to_numpy()


def beside_prince():
    if not find_spec("prince"):
        print("\nprince is not installed, so FAMD and MCA are not timed.")
        return
    heading("FAMD and MCA", "Seconds", "prince", "Target", "Differs by", "Extra MB: ours, theirs")
    for rows, numbers, categories, most_levels in SHAPES:
        frame = mixed(rows, numbers, categories, most_levels)
        ours, theirs = partial(_ours, frame), partial(_theirs, frame, numbers)
        differs = difference(ours(), theirs(engine="scipy"))  # its default solver is quicker, and not exact
        own, slower = alternating(ours, theirs)
        levels = frame.iloc[:, numbers:].nunique().sum()
        row(
            f"{rows:,} rows, {numbers} numbers, {categories} categories with {levels} levels",
            f"{own:.2g}",
            marked(f"{slower / own:.1f}×", slower / own < TARGET),
            f"{TARGET}×",
            f"{differs:.0e}",
            f"{extra_memory(ours) / 1e6:,.0f}, {extra_memory(theirs) / 1e6:,.0f}",
        )
