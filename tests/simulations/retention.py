"""The rules for how many components to keep, and Bartlett's test."""

from dataclasses import replace

from tests.simulations.checks import Check, Rate

PARALLEL = Rate("Parallel analysis finds a component in noise", 0.05)
BARTLETT = Rate("Bartlett's test finds correlation in noise", 0.05)


def noise(design, random):
    result = replace(design, rank=0).population(random).fit()
    found, adequacy = {PARALLEL: result.parallel_analysis().retained > 0}, result.adequacy()
    return found if adequacy.reason else found | {BARTLETT: adequacy.bartlett_p < 0.05}


CHECKS = (Check(noise, tables=100),)
