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
    columns = "Through", "Seconds", "Floor", "Fastest peer", "Its seconds", "Ratio", "At the floor"
    heading(f"{count} random cases, seed {seed}", *columns)
    counted = {route: [] for route in ROUTES}
    for case in drawn_cases(seed, count):
        found = contest(case)
        counts = found.theirs > _LEAST_SECONDS
        counted[case.route] += [found] * counts
        times = f"{found.ours:.2f}", f"{found.floor:.2f}", found.peer, f"{found.theirs:.2f}"
        ratio = _ratio(found.ratio, WORST) if counts else f"({found.ratio:.1f}×)"
        row(str(case), case.route, *times, ratio, f"{found.bound:.2f}×")
    every = [*chain(*counted.values())]
    long = [found for found in every if found.theirs > 1]
    _summary(seed, counted | {"All": every, "Those of over 1 s for the peer": long})


def _summary(seed, groups):
    worst, mean = f"Worst (target {WORST}×)", f"Geometric mean (target {MEAN}×)"
    heading(f"Seed {seed}", "Cases", worst, "At the floor", mean, "At the floor")
    for name, outcomes in groups.items():
        if outcomes:
            ratios, bounds = [each.ratio for each in outcomes], [each.bound for each in outcomes]
            least = _ratio(min(ratios), WORST), f"{min(bounds):.2f}×"
            means = _ratio(geometric_mean(ratios), MEAN), f"{geometric_mean(bounds):.2f}×"
            row(name, str(len(outcomes)), *least, *means)


def _ratio(ratio, target):
    return marked(f"{ratio:.2f}×", ratio < target)
