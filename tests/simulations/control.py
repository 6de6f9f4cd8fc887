"""Prints the false alarms of the control charts, on processes that stay in control."""

from itertools import accumulate

import numpy as np

import pcadesk
from pcadesk.results.control import control_of

NEW_ROWS = 300
# Training rows, variables, and the autocorrelation of the causes and of the noise.
PROCESSES = (
    (30, 8, 0, 0),
    (150, 8, 0, 0),
    (500, 40, 0, 0),
    (40, 200, 0, 0),
    (150, 40, 0.5, 0.5),
    (150, 8, 0.9, 0),
    (150, 40, 0.9, 0.9),
    (1000, 8, 0.9, 0.9),
)


def monitored(random, rows, columns, of_causes, of_noise):
    """A Result whose new rows are all good."""

    def series(width, memory):
        steps = random.normal(size=(50 + rows + NEW_ROWS, width)) * np.sqrt(1 - memory**2)
        return np.array(list(accumulate(steps, lambda before, step: memory * before + step)))[50:]

    values = series(3, of_causes) @ random.normal(size=(3, columns)) + 0.3 * series(columns, of_noise)
    return pcadesk.fit(values, supplementary=range(rows, rows + NEW_ROWS))


if __name__ == "__main__":
    print("| Training rows | Variables | Autocorrelation of causes, of noise | New rows with an alarm, % |")
    print("|---|---|---|---|")
    for process in PROCESSES:
        random = np.random.default_rng(1)
        rates = [100 * control_of(monitored(random, *process)).alarms[-NEW_ROWS:].mean() for _ in range(150)]
        rate = f"{np.mean(rates):.1f} ± {np.std(rates) / np.sqrt(len(rates)):.1f}"
        print("| {:,} | {} | {}, {} |".format(*process), rate, "|")
