"""Times calls and processes, and prints the comparison."""

import subprocess
import time
import tracemalloc
from contextlib import suppress

import numpy as np
import psutil

PATIENCE = 4  # seconds, after which a measurement is not repeated


def best(call, repeats=5):
    """The least time, and the last answer."""
    times = []
    while len(times) < repeats and sum(times) < PATIENCE:
        answer = None  # so that the last run's memory is free again
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return min(times), answer


def extra_memory(call):
    """The most bytes that Python and NumPy hold at once during the call."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run(command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def process(command):
    """The least time of a whole process, and its peak memory with its children's."""
    watched, peak = best(lambda: _peak(command), 1)
    return min(watched, best(lambda: run(command))[0] if watched < 3 * PATIENCE else watched), peak


def _peak(command):
    peak = 0
    with psutil.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [child, *child.children(True)]))
            time.sleep(0.02)
    if child.returncode:
        raise SystemExit(f"This failed: {' '.join(child.args)}")
    return peak


def difference(ours, theirs):
    """The largest difference between two sets of scores, as a share of the largest score. Signs are free."""
    theirs = theirs * np.sign((ours * theirs).sum(axis=0))
    return float(np.abs(ours - theirs).max() / np.abs(ours).max())


def row(name, *cells, width=11):
    print((f"{name:46}" + "".join(f"{cell:>{width}}" for cell in cells)).rstrip(), flush=True)


def heading(title, *columns):
    print()
    row(title, *columns or ("seconds", "ratio", "target", "peak MB", "differs by"))


def line(name, seconds, base=None, memory=None, differs=None, least=None, most=None, allowed=1e-3):
    """The ratio is `seconds` over `base`. It should be at `least` or at `most` so much."""
    ratio = seconds / base if base else None
    target = f"≥ {least}" if least else f"≤ {most}" if most else ""
    missed = target and not (least or 0) <= ratio <= (most or np.inf)
    peak, agreement = f"{memory / 1e6:,.0f}" if memory else "", "" if differs is None else f"{differs:.0e}"
    row(
        name,
        f"{seconds:.3g}",
        f"{ratio:.2f}×" if base else "",
        target,
        peak,
        agreement,
        "MISSED" * bool(missed),
    )
    if differs is not None and not differs <= allowed:
        raise SystemExit(f"{name.strip()} does not agree with pcadesk.")


def milliseconds(name, *seconds, most=()):
    """`most` has the targets of the first few figures, in milliseconds."""
    missed = any(1000 * value > limit for value, limit in zip(seconds, most, strict=False))
    row(name, *(f"{1000 * value:,.0f}" for value in seconds), "MISSED" * missed)


def size(rows, columns):
    return f"{rows:,}×{columns:,}"


def survey(title, shapes, calls_of):
    """A column for each shape, and a line for each named call that `calls_of(rows, columns)` yields."""
    times = {}
    for shape in shapes:
        for name, call in calls_of(*shape):
            times.setdefault(name, {})[shape] = f"{1000 * best(call, 2)[0]:,.0f}"
    print()
    row(f"{title}, ms", *(size(*shape) for shape in shapes), width=14)
    for name, found in times.items():
        row(name, *(found.get(shape, "") for shape in shapes), width=14)
