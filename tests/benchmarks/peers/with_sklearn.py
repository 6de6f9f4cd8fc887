"""A peer: `with_sklearn.py pandas|polars IN OUT K`."""

import sys

from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

library, source, target, k = sys.argv[1:]
is_csv = source.endswith(".csv")


def reduced(values):
    return PCA(int(k), copy=False, random_state=0).fit_transform(
        StandardScaler(copy=False).fit_transform(values)
    )


if library == "polars":
    import polars as pl

    scores = pl.from_numpy(
        reduced((pl.read_csv if is_csv else pl.read_excel)(source).to_numpy()), orient="row"
    )
    (scores.write_csv if is_csv else scores.write_excel)(target)
else:
    import pandas as pd

    scores = pd.DataFrame(
        reduced(pd.read_csv(source) if is_csv else pd.read_excel(source, engine="calamine"))
    )
    (scores.to_csv if is_csv else scores.to_excel)(target, index=False)
