"""Many points gathered into a few thousand small cells, which Ward's method treats as weighted points."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints, positions_by_label
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import blocks, mapped

_COARSE, _FINE = 64, 5000  # cells in all, at the first and the second level


def cells_of(points: Floats, progress: Progress = silent) -> Ints:
    """Each point's cell, from 0: k-means, and then k-means again within each of its cells. Seeded."""
    coarse = _divided(points, _COARSE, 0)
    progress(0.4)
    members = positions_by_label(coarse)
    count = _FINE // len(members)
    fine = mapped(lambda rows: _divided(points[rows], count, len(rows)), members, part(progress, 0.4, 1))
    cells, first = np.empty(len(points), int), 0
    for rows, own in zip(members, fine, strict=True):
        cells[rows], first = first + own, first + int(own.max()) + 1
    return cells


def means_of(points: Floats, labels: Ints) -> Floats:
    """Of each label from 0, all of which occur."""
    return np.array([np.bincount(labels, column) for column in points.T]).T / np.bincount(labels)[:, None]


def _divided(points: Floats, count: int, seed: int) -> Ints:
    """Half of the centres are drawn where the others are far, so that a small remote cluster gets its own."""
    random, points = np.random.default_rng(seed), points - points.mean(axis=0)
    points /= np.abs(points).max() or 1.0
    centres = points[random.integers(len(points), size=count // 2)]
    for _ in range(2):
        steps = points - centres[_nearest(points, centres)]
        if (squares := np.einsum("ia,ia->i", steps, steps)).any():
            centres = np.vstack([centres, random.choice(points, count // 4, p=squares / squares.sum())])
    return _renumbered(_nearest(points, means_of(points, _renumbered(_nearest(points, centres)))))


def _nearest(points: Floats, centres: Floats) -> Ints:
    halves = np.einsum("ca,ca->c", centres, centres) / 2

    def of_block(span: slice) -> Ints:
        products = np.dot(points[span], centres.T)
        products -= halves
        return np.asarray(products.argmax(axis=1))

    return np.concatenate(mapped(of_block, blocks(len(points), 2 * len(centres))))


def _renumbered(labels: Ints) -> Ints:
    return np.asarray((np.bincount(labels) > 0).cumsum() - 1)[labels]
