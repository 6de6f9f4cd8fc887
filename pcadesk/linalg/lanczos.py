"""Block Lanczos: the leading eigenpairs of a symmetric matrix that is known only by its products."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress, part
from pcadesk.linalg.eigensystem import Eigenpairs, eigen

TOLERANCE = 1e-10  # of each residual, as a share of its own eigenvalue
LEAST_STEPS = 4  # that even well separated components take
_RANGE = 1e-4  # of the eigenvalues that are found together; fainter ones would be lost in their rounding
_LARGEST_BASIS = 2_000


def block_size(wanted: int) -> int:
    """Larger than the number wanted, so that no copy of a repeated eigenvalue is missed."""
    return max((wanted + 6) // 4 * 4, 8)


def random_block(side: int, size: int) -> Floats:
    return np.random.default_rng(0).random((side, size)) - 0.5


@dataclass(eq=False)
class Lanczos:
    """One search. It gives up as soon as it sees that a dense solver would be quicker, or more exact."""

    multiply: Callable[[Floats, Progress], Floats]
    side: int
    faintest: float  # the least eigenvalue that the products can resolve, as a share of the largest
    patience: Callable[[float], float]  # the steps worth taking, given the last wanted eigenvalue's share
    progress: Progress
    _steps: int = field(default=0, init=False)

    def leading(self, wanted: int, start: Floats) -> Eigenpairs | None:
        """The strong ones are found first, and projected out of the search for the fainter ones."""
        found = Eigenpairs(np.empty(0), np.empty((self.side, 0)))
        while len(found) < wanted:
            if not (level := self._next(found, start, wanted - len(found))):
                return None
            more, start = level
            found = Eigenpairs(np.r_[found.values, more.values], np.hstack([found.vectors, more.vectors]))
        return found

    def _next(self, found: Eigenpairs, block: Floats, wanted: int) -> tuple[Eigenpairs, Floats] | None:
        """Some of the pairs after `found`, and a block from which to look for the others."""
        size, known = block.shape[1], len(found)
        space = _Subspace(found.vectors, min(self.side // 2, _LARGEST_BASIS) - known)
        check_at, before = 2 * max(size, wanted), None
        while space.used + size <= space.room:
            self._steps += 1
            report = part(self.progress, 1 - 0.85 ** (self._steps - 1), 1 - 0.85**self._steps)
            block = space.add(self.multiply(space.orthonormal(block), report))
            if space.used < min(check_at, space.room - size):
                continue
            check_at, ritz = space.used + space.used // 5, space.ritz_pairs()
            largest = found.values[0] if known else ritz.values[0]
            if not ritz.values[0] > self.faintest * largest:
                return None
            count = int(np.count_nonzero(ritz.values[:wanted] >= _RANGE * ritz.values[0]))
            error, improved = space.error(ritz, count)
            if error <= TOLERANCE:
                pairs = Eigenpairs(ritz.values[:count], space.orthonormal(improved, keep=False))
                rest = space.combined(ritz.vectors[:, count : count + block_size(wanted - count)])
                return (pairs, rest) if pairs.values[-1] > self.faintest * largest else None
            if before and self._is_hopeless(error, *before, ritz.values[wanted - 1] / largest):
                return None
            before = error, self._steps
        return None

    def _is_hopeless(self, error: float, earlier_error: float, earlier_steps: int, share: float) -> bool:
        """Convergence speeds up as it goes, so the steps that its present rate needs are halved."""
        patience = self.patience(share)
        rate = math.log(earlier_error / error) / (self._steps - earlier_steps)
        return self._steps >= patience / 8 and (
            math.log(error / TOLERANCE) / 2 > rate * patience or self._steps > 2 * patience
        )


class _Subspace:
    """An orthonormal basis that grows by a block at a time, orthogonal to some locked vectors too."""

    def __init__(self, locked: Floats, room: int) -> None:
        self.locked, self.room, self.used = locked, max(room, 0), 0
        self._basis = self._images = np.empty((len(locked), 0))
        self._inner = np.empty((0, 0))

    def orthonormal(self, block: Floats, keep: bool = True) -> Floats:
        """With `keep`, it is the next block of the basis."""
        basis = self._basis[:, : self.used * keep]
        for _ in range(1 + keep):  # once is not enough when the block lies nearly within the basis
            block = _orthonormal_columns(_outside(_outside(block, basis), self.locked))
        if keep:
            self._make_room(block.shape[1])
            self._basis[:, self.used : self.used + block.shape[1]] = block
        return block

    def _make_room(self, size: int) -> None:
        if (used := self.used) + size > len(self._inner):
            width = min(max(2 * used, 6 * size), self.room)
            basis, images = (np.empty((len(self.locked), width), order="F") for _ in range(2))
            basis[:, :used], images[:, :used] = self._basis[:, :used], self._images[:, :used]
            self._basis, self._images = basis, images
            self._inner = np.pad(self._inner, (0, width - len(self._inner)))

    def add(self, image: Floats) -> Floats:
        """Takes the product of the matrix with the last block."""
        new, image = slice(self.used, self.used + image.shape[1]), _outside(image, self.locked)
        self._images[:, new], self.used = image, new.stop
        self._inner[new, : self.used] = np.dot(image.T, self._basis[:, : self.used])
        return image

    def ritz_pairs(self) -> Eigenpairs:
        return eigen(self._inner[: self.used, : self.used])

    def combined(self, weights: Floats) -> Floats:
        return np.dot(self._basis[:, : self.used], weights)

    def error(self, ritz: Eigenpairs, count: int) -> tuple[float, Floats]:
        """The first Ritz vectors after one more product, which is at hand, and the worst one's residual.

        That product shrinks an error by the ratio of the next eigenvalue to the vector's own.
        """
        values, weights = ritz.values[:count], ritz.vectors[:, :count]
        improved = np.dot(self._images[:, : self.used], weights) / values
        residuals = np.linalg.norm(improved - self.combined(weights), axis=0)
        return float((residuals * np.maximum(ritz.values[count] / values, 1e-3)).max()), improved


def _outside(block: Floats, basis: Floats) -> Floats:
    return block - np.dot(basis, np.dot(basis.T, block)) if basis.size else block


def _orthonormal_columns(block: Floats) -> Floats:
    """By Cholesky's factor where the columns are far from dependent, since a QR takes ten times as long."""
    inner = np.dot(block.T, block)
    lengths = np.sqrt(inner.diagonal())
    if (lengths > 0).all() and np.linalg.eigvalsh(cosines := inner / lengths / lengths[:, None])[0] > 1e-4:
        return np.dot(block, np.linalg.inv(np.linalg.cholesky(cosines)).T / lengths[:, None])
    return np.linalg.qr(block)[0]
