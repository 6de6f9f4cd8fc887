"""The limits of T² and Q for fitted and for new rows, and the verdict on a new row."""

from tests.simulations.checks import Check, Rate

FITTED_T2 = Rate("Fitted rows beyond the 95% limit of T²", 0.05, slack=0.02)
FITTED_Q = Rate("Fitted rows beyond the 95% limit of Q", 0.05, slack=0.015)
NEW_T2 = Rate("New rows beyond the 95% limit of T²", 0.05, slack=0.02)
NEW_Q = Rate("New rows beyond the 95% limit of Q", 0.05, slack=0.015)
FAILED = Rate("Good new rows that fail", 0.01, slack=0.005)


def trial(design, random):
    population = design.population(random)
    result = population.fit(components=design.rank)
    limits, new = result.limits(0.95), result.project(population.draw(200))
    scored, (t2, q) = new.t2 >= 0, new.judged
    return {
        FITTED_T2: result.t2[result.fitted] > limits.t2,
        FITTED_Q: result.q[result.fitted] > limits.q,
        NEW_T2: t2[scored] > new.t2_limit(0.95),
        NEW_Q: q[scored] > new.q_limit(0.95),
        FAILED: new.outliers[scored],
    }


CHECKS = (Check(trial, tables=150),)
