"""The notices of a table that is a correlation or covariance matrix."""

from collections.abc import Iterator

import numpy as np

from pcadesk.base.translation import tr
from pcadesk.data.symmetric import SymmetricMatrix, recognised_matrix
from pcadesk.data.table import Table
from pcadesk.fitting.fit import Fit, GivenMatrix
from pcadesk.notices import Notice
from pcadesk.prepare.problems import about_columns

_ROUNDING = 1e-9  # of the total variance: what the arithmetic alone may make negative


def about_matrix(fit: Fit, given: GivenMatrix) -> Iterator[Notice]:
    learner, found = fit.learner, given.found
    yield Notice("matrix", {"is_correlation": found.is_correlation, "samples": given.samples})
    chosen = np.setdiff1d(learner.columns, found.columns[~learner.active[found.rows]])
    if len(unused := np.setdiff1d(chosen, fit.prepared.stage.columns)):
        yield Notice("matrix_unused_columns", about_columns(learner.table, unused))
    if names := _beside(learner.table, found):
        yield Notice("matrix_beside", {"names": names})
    scale = fit.decomposition.scale
    values = np.linalg.eigvalsh(given.covariance / scale / scale[:, None])
    if len(negative := values[values < -_ROUNDING * values.sum()]):
        yield Notice(
            "matrix_indefinite", {"count": len(negative), "share": float(-negative.sum() / values.sum())}
        )


def _beside(table: Table, found: SymmetricMatrix) -> list[str]:
    """The names of the rows, and of the columns of numbers, that lie outside the matrix."""
    rows = np.delete(np.arange(table.n_rows), found.rows).tolist()
    labels = [
        (not table.is_number[0] and table.text(row, 0)) or tr("Row {number}", number=row + 1) for row in rows
    ]
    return labels + [table.names[c] for c in np.setdiff1d(np.flatnonzero(table.is_number), found.columns)]


def about_unused_matrix(fit: Fit) -> Iterator[Notice]:
    if found := recognised_matrix(fit.learner.table):
        yield Notice("matrix_as_rows", {"is_correlation": found.is_correlation})
