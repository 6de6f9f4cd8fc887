"""Cases that nobody chose, each beside its fastest peer: the worst ratio, and the geometric mean."""

import secrets
from itertools import chain
from statistics import geometric_mean

import numpy as np

from tests.benchmarks.cases import ROUTES, Case
from tests.benchmarks.contests import contest
from tests.benchmarks.timing import heading, marked, row

CASES = 24
WORST, MEAN = 2, 4  # the targets
_LEAST_SECONDS = 0.1  # of the peer, for a case to count


def drawn_cases(seed, count):
    return [Case.drawn(np.random.default_rng([seed, at]), ROUTES[at % len(ROUTES)]) for at in range(count)]


def draw(seed=None, count=CASES):
    seed = secrets.randbelow(10_000) if seed is None else seed
    columns = "Through", "Seconds", "Fastest peer", "Its seconds", "Ratio", "At the floor"
    heading(f"{count} random cases, seed {seed}", *columns)
    ratios, long, ceilings = {route: [] for route in ROUTES}, [], []
    for case in drawn_cases(seed, count):
        found = contest(case)
        counts = found.theirs > _LEAST_SECONDS
        ratios[case.route] += [found.ratio] * counts
        long += [found.ratio] * (found.theirs > 1)
        ratio = _ratio(found.ratio, WORST) if counts else f"({found.ratio:.1f}×)"
        ceiling = f"{found.theirs / found.floor:.1f}×" if found.floor else ""
        ceilings += [found.theirs / found.floor] if found.floor and counts else []
        row(str(case), case.route, f"{found.ours:.2f}", found.peer, f"{found.theirs:.2f}", ratio, ceiling)
    heading(f"Seed {seed}", "Cases", f"Worst (target {WORST}×)", f"Geometric mean (target {MEAN}×)")
    totals = {
        "All": [*chain(*ratios.values())],
        "Those of over 1 s for the peer": long,
        "Python, at the floor": ceilings,
    }
    for route, own in (ratios | totals).items():
        if own:
            row(route, str(len(own)), _ratio(min(own), WORST), _ratio(geometric_mean(own), MEAN))


def _ratio(ratio, target):
    return marked(f"{ratio:.2f}×", ratio < target)
