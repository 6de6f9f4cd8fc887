"""A peer: `with_sklearn.py pandas|polars IN OUT K [SOLVER]`. An OUT of .png gets a plot of the scores."""

import sys
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler


def reduced(values, k, solver="auto", gaps=False, copy=False):
    """Standardised, with each gap at its column's mean."""
    if gaps:
        values, copy = np.where(np.isnan(values), np.nanmean(values, axis=0), values), False
    scaled = StandardScaler(copy=copy).fit_transform(values)
    return PCA(k, svd_solver=solver, copy=False, random_state=0).fit_transform(scaled)


def with_polars(source, target, k, solver):
    import polars as pl

    readers = {".csv": pl.read_csv, ".parquet": pl.read_parquet, ".xlsx": pl.read_excel}
    frame = readers.get(source.suffix, lambda path: pl.read_csv(path, separator="\t"))(source)
    numbers = frame.select(pl.selectors.numeric())
    scores = reduced(numbers.to_numpy(), k, solver, any(column.has_nulls() for column in numbers))
    if target.suffix == ".png":
        return plot(scores, target)
    scores = pl.from_numpy(scores, [f"PC{at + 1}" for at in range(k)], orient="row")
    scores = scores.hstack(frame.select(pl.selectors.by_name("Sample", "Group", require_all=False)))
    writers = {".csv": scores.write_csv, ".parquet": scores.write_parquet, ".xlsx": scores.write_excel}
    return writers[target.suffix](target)


def with_pandas(source, target, k, solver):
    import pandas as pd

    frame = pd.read_excel(source, engine="calamine") if source.suffix == ".xlsx" else pd.read_csv(source)
    numbers = frame.select_dtypes("number")
    scores = reduced(numbers, k, solver, numbers.isna().any(axis=None))
    if target.suffix == ".png":
        return plot(scores, target)
    scores = pd.DataFrame(scores, columns=[f"PC{at + 1}" for at in range(k)])
    scores = scores.join(frame.filter(["Sample", "Group"]))
    return (scores.to_excel if target.suffix == ".xlsx" else scores.to_csv)(target, index=False)


def plot(scores, target):
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().plot(*scores.T, ".")
    figure.savefig(target)


if __name__ == "__main__":
    library, source, target, k, solver = [*sys.argv[1:], "auto"][:5]
    {"polars": with_polars, "pandas": with_pandas}[library](Path(source), Path(target), int(k), solver)
