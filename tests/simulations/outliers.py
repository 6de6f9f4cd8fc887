"""Outliers among the fitted rows: false alarms in clean tables, and planted faults that must be found."""

import numpy as np

from tests.simulations.checks import Check, Rate

FALSE_ALARM = Rate("Clean tables with an outlier", 0.05, slack=0.02)
TYPO = Rate("One cell 100 times too large is found", 1, bound="≥")
MASKED = Rate("A fifth of the rows, shifted together, is found", 1, bound="≥", slack=0.05)


def clean(design, random):
    return {FALSE_ALARM: design.population(random).fit().outliers.any()}


def planted(design, random):
    population = design.population(random)
    values = population.draw()
    values += 0 if design.closed else 5 * np.nanstd(values, axis=0)  # amounts, which are above zero
    scored = np.isnan(values).mean(axis=1, keepdims=True) <= 0.5
    row, column = random.choice(np.argwhere(scored & (values > np.nanmedian(values, axis=0))))
    typo = values.copy()
    typo[row, column] *= 100
    found = {TYPO: population.fit(typo).outliers[row]}
    if not design.closed:
        rows = random.choice(design.rows, design.rows // 5, replace=False)
        values[rows] += 5 * np.nanstd(values, axis=0) * random.choice([-1, 1], design.columns)
        found[MASKED] = population.fit(values).outliers[rows]
    return found


CHECKS = (Check(clean, tables=600), Check(planted, tables=60))
