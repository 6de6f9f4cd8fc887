"""Varimax, promax and oblimin, with Kaiser's normalisation."""

from itertools import combinations

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.progress import Progress, part, silent
from pcadesk.base.threads import one_blas_thread
from pcadesk.base.translation import tr
from pcadesk.fitting.conventions import CONVENTIONS
from pcadesk.fitting.oblimin import oblimin, unsettled

OBLIQUE = ("promax", "oblimin")  # the rotations whose components may correlate
_TOLERANCE = 1e-10
_MOST_ROUNDS = 2000
_PLAIN_ROUNDS = 50  # by when the iteration is bound for the optimum that other programs find
_PROMAX_POWER = 4


@one_blas_thread()
def rotation_matrix(
    loadings: Floats, method: str, progress: Progress = silent, convention: str = "r"
) -> Floats:
    """M, such that loadings × M are the rotated loadings (if oblique, the pattern).

    They are in the order of their variances, which for promax are those of varimax.
    """
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    # A variable that the kept components miss entirely has no direction, and would be only rounding noise.
    normalised = np.divide(
        loadings, lengths, out=np.zeros(loadings.shape), where=lengths > 1e-14 * lengths.max()
    )
    first = part(progress, 0, 0.3 if method == "oblimin" else 1)
    turn = _pairwise(normalised, _all_at_once(normalised, part(first, 0, 0.8)), part(first, 0.8, 1))
    if method == "oblimin":
        turn = oblimin(normalised, turn, part(progress, 0.3, 1))
        return turn[:, np.argsort(-variances(loadings, turn), kind="stable")]
    turn = turn[:, np.argsort(-np.linalg.norm(loadings @ turn, axis=0), kind="stable")]
    if method != "promax":
        return turn
    fitted = normalised if CONVENTIONS[convention].normalised_promax else loadings
    return turn @ _promax(fitted @ turn, normalised @ turn)


def variances(loadings: Floats, rotation: Floats) -> Floats:
    """The variance that each rotated component explains. Together they explain what the unrotated ones do.

    It is the sum of pattern × structure. Between strongly correlated components that can be negative, and
    Johnson's relative weights are used instead, which share out the nearest uncorrelated components.
    """
    pattern, between = np.dot(loadings, rotation), correlations(rotation)
    usual = (pattern * np.dot(pattern, between)).sum(axis=0)
    if usual.min() > 0:
        return usual
    values, vectors = np.linalg.eigh(between)
    root = np.dot(vectors * np.sqrt(values), vectors.T)
    return np.dot(root**2, (np.dot(pattern, root) ** 2).sum(axis=0))


def correlations(rotation: Floats) -> Floats:
    """Between the rotated components."""
    return np.linalg.inv(rotation.T @ rotation).astype(float)


def _all_at_once(loadings: Floats, progress: Progress) -> Floats:
    """Quick, but it can stall on a saddle, as it does with two standardised variables."""
    turn = ahead = np.eye(loadings.shape[1])
    run, cross = 0, np.dot(loadings.T, loadings)
    for done in range(_MOST_ROUNDS if len(turn) > 2 else 0):
        progress(1 - 0.99**done)
        rotated, inner = np.dot(loadings, ahead), cross @ ahead
        mean_squares = (ahead * inner).sum(axis=0) / len(loadings)
        rotated *= rotated * rotated
        left, _, right = np.linalg.svd(np.dot(loadings.T, rotated) - inner * mean_squares)
        before, turn = turn, left @ right
        if np.abs(turn - ahead).max() < _TOLERANCE:
            break
        # Components that are mostly noise make a flat criterion, which only momentum crosses in good time.
        run = run + 1 if done > _PLAIN_ROUNDS and np.vdot(turn - ahead, turn - before) > 0 else 0
        ahead = turn + run / (run + 3) * (turn - before)
    return turn


def _pairwise(loadings: Floats, turn: Floats, progress: Progress) -> Floats:
    """Kaiser's own method, which turns each pair to its best angle until none moves."""
    columns, turn = np.dot(loadings, turn).T.copy(), turn.T.copy()
    for done in range(_MOST_ROUNDS):
        largest = 0.0
        for first, second in combinations(range(len(turn)), 2):
            progress(1 - 0.8**done)
            squared = (columns[first] + 1j * columns[second]) ** 2
            criterion = squared @ squared - squared.sum() ** 2 / len(squared)
            angle = float(np.angle(criterion)) / 4 if abs(criterion) > 1e-12 * len(squared) else 0.0
            plane = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
            for array in (columns, turn):
                array[[first, second]] = plane @ array[[first, second]]
            largest = max(largest, abs(angle))
        if largest < 100 * _TOLERANCE:
            return turn.T
    raise unsettled(len(turn))


def _promax(varimax: Floats, normalised: Floats) -> Floats:
    target = normalised * np.abs(normalised) ** (_PROMAX_POWER - 1)
    oblique = np.linalg.lstsq(varimax, target)[0]
    if np.linalg.cond(oblique) > 1e7:
        raise PcadeskError(
            tr("Promax would merge some of these components. Keep fewer of them, or use varimax.")
        )
    return oblique * np.sqrt(correlations(oblique).diagonal())
