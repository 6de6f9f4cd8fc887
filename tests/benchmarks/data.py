"""The generated tables: 12 latent factors plus unit noise, then a scale and an offset for each column."""

import numpy as np
import polars as pl

from pcadesk.data.table import Table
from pcadesk.formats.write import write_table


def generated(rows, columns, factors=12):
    random = np.random.default_rng(0)
    values = random.standard_normal((rows, columns))
    strengths, weights = np.linspace(3, 0.4, factors), random.standard_normal((factors, columns))
    for block in np.array_split(values, max(1, values.size >> 22)):
        block += random.standard_normal((len(block), factors)) * strengths @ weights
    values *= random.uniform(0.5, 20, columns)
    values += random.uniform(-100, 100, columns)
    return values


def write(path, rows, columns):
    values, names = generated(rows, columns).round(4), [f"v{column}_x" for column in range(columns)]
    if path.suffix == ".xlsx":
        write_table(Table.of_stores([values], names), path)
    else:
        pl.from_numpy(values, names, orient="row").write_csv(path)


def write_messy(path, clean):
    """The same numbers under a title, with semicolons, decimal commas and one late `n.d.`."""
    body, last = clean.read_bytes().translate(bytes.maketrans(b",.", b";,")).rstrip().rsplit(b"\n", 1)
    path.write_bytes(b"Measurements, second run\n\n" + body + b"\nn.d.;" + last.split(b";", 1)[1] + b"\n")
