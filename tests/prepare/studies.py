"""An invented LC-MS study with a known truth, and the steps that need such a table."""

import numpy as np

from pcadesk import Table

# Each has its numbers from R in tests/reference/peaks.
STUDY_STEPS = (
    "zeros",
    "detected:percent=60",
    "detected:percent=60,within=Group",
    "qc_rsd:percent=20",
    "blank_ratio",
    "drift",
    "reference:column=Weight",
    "adjust",
    "adjust:by=Weight",
    "adjust:by=Batch,and=Weight,keep=Group",
    "hellinger",
    "baseline:stiffness=3,axis=no",
)
CONTAMINANTS, NOISY, RARE, CHANGED = (slice(start, start + 5) for start in range(0, 20, 5))


def study(width=60, per_batch=38, seed=0):
    """The columns by name, and the logarithms that the samples would have without drift and noise."""
    random = np.random.default_rng(seed)
    run = ["Blank", *("Sample" if at % 4 else "QC" for at in range(per_batch - 1))]
    kind, place = np.array(run * 2), np.tile(np.linspace(0, 1, per_batch), 2)
    batch, count = np.repeat([0, 1], per_batch), 2 * per_batch
    group = kind.astype(object)
    group[kind == "Sample"] = random.permutation(np.resize(["Case", "Control"], np.sum(kind == "Sample")))
    truth = random.normal(11, 1, width) + random.normal(0, 0.15, (count, width)) * (kind == "Sample")[:, None]
    truth[:, CHANGED] += 0.5 * ((group == "Case") * 1 - (group == "Control"))[:, None]
    levels, slopes, bends = random.normal(0, [[[0.4]], [[0.5]], [[0.2]]], (3, 2, width))[:, batch]
    logs = truth + levels + slopes * place[:, None] + bends * np.sin(5 * place)[:, None]
    logs += random.normal(0, 0.04, logs.shape)
    logs[:, NOISY] += random.normal(0, 0.8, (count, 5))
    values = np.rint(np.exp(logs))
    values[:, RARE] *= random.random((count, 5)) < 0.08
    values[kind == "Blank", CONTAMINANTS.stop :] = 0
    values[:, CHANGED.stop :] *= (random.random((count, width - 20)) > 0.001) | (kind == "QC")[:, None]
    about = {
        "Sample": [f"S{row + 1:03}" for row in range(count)],
        "Type": kind.tolist(),
        "Group": group.tolist(),
        "Batch": [f"B{at + 1}" for at in batch],
        "Injection order": np.arange(1.0, count + 1),
    }
    return about | {f"M{100 + 7 * at}T{30 + at}": values[:, at] for at in range(width)}, truth


def rows_of(columns, rows):
    return Table.of({name: np.asarray(cells)[rows].tolist() for name, cells in columns.items()})
