"""How a stated rate is declared, measured and judged."""

import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tests.simulations.populations import DESIGNS, Design


@dataclass(frozen=True)
class Rate:
    """One line of the table."""

    title: str
    stated: float
    bound: str = ""  # "≤" or "≥" where only one side is promised
    slack: float = 0.0  # how far an approximate method may be off, beyond the error of the simulation


@dataclass(frozen=True)
class Check:
    """`trial(design, random)` fits one table, and gives {Rate: a truth value, a share or an array of them}.

    It leaves out a Rate that does not apply to the design.
    """

    trial: Callable
    tables: int  # of each design, in a whole run
    designs: tuple[Design, ...] = DESIGNS

    def measure(self, design, seed=0, effort=1.0):
        """{Rate: Measured}. The tables depend only on the seed and the names of the trial and design."""
        key, found = zlib.crc32(f"{self.trial.__name__} {design.name}".encode()), defaultdict(list)
        for table in range(max(round(effort * self.tables), 5)):
            for rate, outcome in self.trial(design, np.random.default_rng([seed, key, table])).items():
                found[rate].append((np.mean(outcome), np.size(outcome)))
        return {rate: Measured.of(rate, *np.transpose(outcomes)) for rate, outcomes in found.items()}


@dataclass(frozen=True)
class Measured:
    rate: Rate
    value: float
    error: float  # the standard error, from the spread between tables

    @classmethod
    def of(cls, rate, shares, sizes):
        # A short run may show no spread at all, so the error is at least that of independent outcomes.
        binomial = np.sqrt(rate.stated * (1 - rate.stated) / sizes.sum())
        return cls(rate, shares.mean(), max(shares.std() / np.sqrt(len(shares)), binomial))

    @property
    def agrees(self):
        excess = self.value - self.rate.stated
        off = {"": abs(excess), "≤": excess, "≥": -excess}[self.rate.bound]
        return off <= 3 * self.error + self.rate.slack

    def __str__(self):
        text = f"{100 * self.value:.1f} ± {100 * self.error:.1f}"
        return text if self.agrees else f"**{text}** ✗"


def markdown(found):
    """`found` is {Rate: {the design's name: Measured}}."""
    names = list(dict.fromkeys(name for cells in found.values() for name in cells))
    lines = [["Rate, %", "Stated", *names], ["---"] * (len(names) + 2)]
    for rate, cells in found.items():
        stated = f"{rate.bound} {100 * rate.stated:g}".strip()
        lines.append([rate.title, stated, *(str(cells.get(name, "–")) for name in names)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
