"""One Case by pcadesk, and by the fastest peer that gives the same scores."""

import shutil
import sys
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import pcadesk
from tests.benchmarks import data
from tests.benchmarks.bare_process import bare_command
from tests.benchmarks.floor import floor
from tests.benchmarks.peers.with_sklearn import reduced
from tests.benchmarks.timing import alternating, best, difference, run
from tests.benchmarks.window import find_screen

HERE = Path(__file__).parent
SAME = 1e-6  # the largest difference in a component's scores, as a share of its largest score
_MOST_SVD = 3e9  # rows × columns × the shorter side, beyond which a full SVD is tried only as a last resort


@dataclass(frozen=True)
class Outcome:
    ours: float
    theirs: float
    peer: str
    floor: float  # the least time that any Python program could take

    @property
    def ratio(self):
        return self.theirs / self.ours

    @property
    def bound(self):
        """The ratio at the floor."""
        return self.theirs / self.floor


def contest(case):
    return _in_python(case) if case.route == "Python" else _from_file(case)


def fitted(given, k):
    return pcadesk.fit(given, scale="standardize", components=k, missing="mean").scores


def _in_python(case):
    values = case.values()
    given, numbers = case.in_memory(values)
    ours = partial(fitted, given, case.k)
    scores = ours()

    def theirs(solver):
        return reduced(numbers(), scores.shape[1], solver, bool(case.gaps), copy=True)

    solver = _fastest_solver(case, theirs, scores, whole_spectrum=not case.k)
    times = alternating(ours, partial(theirs, solver))
    return Outcome(*times, f"scikit-learn ({solver})", floor(case, values, scores.shape[1]))


def _fastest_solver(case, theirs, scores, whole_spectrum):
    """Of those that agree with pcadesk. To choose k, a peer too needs the whole spectrum."""
    solvers = [] if whole_spectrum else ["randomized", "arpack"]
    solvers += ["covariance_eigh"] * (case.columns <= min(3 * case.rows, 6000))
    times = {}
    for solver in [*solvers, "full"]:
        if solver != "full" or not times or _svd_size(case) < _MOST_SVD / 10:
            seconds, found = best(partial(theirs, solver), 2)
            if difference(scores, found, each=True) <= SAME:
                times[solver] = seconds
    if not times:
        raise SystemExit(f"No solver of scikit-learn agrees with pcadesk on: {case}.")
    return min(times, key=times.get)


def _svd_size(case):
    return case.rows * case.columns * min(case.rows, case.columns)


def _from_file(case):
    """Whole processes. For the window, a peer need only plot two components."""
    values, is_window = case.values(), case.route == "window"
    scores = fitted(values, 2 if is_window else case.k)
    k = scores.shape[1]
    in_memory = partial(reduced, values, k, gaps=bool(case.gaps), copy=True)
    solver = _fastest_solver(case, in_memory, scores, whole_spectrum=not (case.k or is_window))
    with data.scratch() as folder:
        source = case.written(values, folder)
        target = folder / ("out.png" if is_window else "out.parquet" if case.form == "parquet" else "out.csv")
        ours, peers = _our_command(case, source, target), _peers(case, [source, target, k], solver)
        if not is_window:
            _check(case, ours, target, scores)
        commands = [ours, bare_command(case, source, target, k), *peers.values()]
        own, bare, *others = alternating(*(partial(run, command) for command in commands), patience=7)
    algebra = floor(replace(case, k=2) if is_window else case, values, k)
    return Outcome(own, *min(zip(others, peers, strict=True)), bare + algebra)


def _our_command(case, source, target):
    if case.route == "window":
        find_screen()
        return [sys.executable, HERE / "first_plot.py", source]
    options = ["--scale", "standardize", "--missing", "mean", "-k", case.k or "auto"]
    return [sys.executable, "-m", "pcadesk", "reduce", source, "-o", target, *options]


def _peers(case, arguments, solver):
    library = "pandas" if case.form == "xlsx" and not find_spec("fastexcel") else "polars"
    script = [sys.executable, HERE / "peers" / "with_sklearn.py", library, *arguments, solver]
    peers = {f"{library} + scikit-learn ({solver})": script}
    if case.form in ("csv", "tsv") and _svd_size(case) < _MOST_SVD and shutil.which("Rscript"):
        peers["R"] = ["Rscript", HERE / "peers" / "with_prcomp.R", *arguments]
    return peers


def _check(case, command, target, scores):
    run(command)
    table = pcadesk.read_table(target)
    written = np.column_stack(
        [table.numbers(table.names.index(f"PC{at + 1}")) for at in range(len(scores.T))]
    )
    if not difference(scores, written, each=True) <= SAME:
        raise SystemExit(f"The command and Python give different scores on: {case}.")
