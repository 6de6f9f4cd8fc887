"""The eigen-decomposition of a centred and scaled matrix, by the route that suits its shape."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from pcadesk.base.arrays import Mask
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import one_blas_thread
from pcadesk.linalg import krylov, tall, wide
from pcadesk.linalg.matrix import Matrix
from pcadesk.linalg.task import Decomposition, NotFinite, Task, Unsafe

__all__ = ["Decomposition", "NotFinite", "decompose", "is_large"]

LARGE_SIDE = 2_000  # beyond this on both sides, the leading components may be found alone
LARGEST_SIDE = 15_000  # the whole spectrum then takes 9 GB and many minutes


def is_large(rows: int, columns: int) -> bool:
    return min(rows, columns) > LARGE_SIDE


def decompose(
    matrix: Matrix,
    active: Mask | None = None,
    scaling: str = "center",
    ddof: int = 1,
    leading: int | None = None,
    progress: Progress = silent,
    previous: Decomposition | None = None,
    *,
    rough_tail: bool = False,
) -> Decomposition:
    """The Decomposition of the active rows. Raises NotFinite at a gap or an infinity among them.

    `leading` allows a large matrix to give only so many components. With `rough_tail`, those after them
    need not be exact, nor need the rank. `previous` is only a cache.
    """
    active = np.ones(matrix.n_rows, bool) if active is None else active
    task = Task(matrix, active, scaling, ddof, leading if rough_tail else None)
    with np.errstate(all="ignore"):
        try:
            return _solve(task, leading, progress, previous)
        except Unsafe:
            return _solve(_in_safe_units(task, part(progress, 0, 0.3)), leading, part(progress, 0.3, 1), None)


def _solve(
    task: Task, leading: int | None, progress: Progress, previous: Decomposition | None
) -> Decomposition:
    rows, columns = task.count, task.matrix.width
    if leading and is_large(rows, columns):
        if decomposition := krylov.solve(task, leading, part(progress, 0, 0.7)):
            return decomposition
        progress = part(progress, 0.7, 1)
    if min(rows, columns) > LARGEST_SIDE:
        raise PcadeskError(
            f"A table of {rows:,} rows and {columns:,} variables is too large for its whole spectrum: "
            f"one side must be at most {LARGEST_SIDE:,}. Ask for a few components, or use fewer variables."
        )
    # At these sizes BLAS's own threads gain little, and once woken they spin against those of the next pass.
    with one_blas_thread() if 30 < min(rows, columns) <= LARGE_SIDE else nullcontext():
        return tall.solve(task, progress, previous) if rows > columns else wide.solve(task, progress)


def _in_safe_units(task: Task, progress: Progress) -> Task:
    """Each column divided by a power of two, which is exact, so that its squares can be held."""
    matrix = task.matrix
    for span in matrix.spans():
        if not np.isfinite(matrix.read_active(span, task.active)).all():
            raise NotFinite
        progress(span.stop / matrix.n_rows / 3)
    low, high = matrix.extremes(task.active, part(progress, 1 / 3, 2 / 3))
    units = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1])
    return replace(
        task, matrix=matrix.converted(lambda block: block / units, part(progress, 2 / 3, 1)), units=units
    )
