"""Times calls and processes, and prints the comparison as Markdown."""

import subprocess
import time
import tracemalloc
from contextlib import suppress

import numpy as np
import psutil

PATIENCE = 4  # seconds, after which a measurement is not repeated
_SPIN = 0.1  # seconds for which BLAS's threads stay busy after a call, and would slow the next


def timed(call):
    start = time.perf_counter()
    answer = call()
    return time.perf_counter() - start, answer


def best(call, repeats=5):
    """The least time, and the last answer."""
    times = []
    while len(times) < repeats and sum(times) < PATIENCE:
        answer = None  # so that the last run's memory is free again
        seconds, answer = timed(call)
        times.append(seconds)
    return min(times), answer


def alternating(*calls, repeats=5, patience=PATIENCE):
    """The least time of each. They take turns, so that other work on the computer slows them alike."""
    rounds = []
    while len(rounds) < repeats and np.sum(rounds) < patience:
        rounds.append([_rested(call) for call in calls])
    return np.min(rounds, axis=0).tolist()


def _rested(call):
    time.sleep(_SPIN)
    return timed(call)[0]


def extra_memory(call):
    """The most bytes that Python and NumPy hold at once during the call."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run(command):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, timeout=300
    ).stdout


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


def difference(ours, theirs, each=False):
    """The largest difference between two sets of scores, as a share of the largest score, or of `each`
    component's. Signs are free, and so is the divisor of the standard deviation."""
    theirs = theirs * np.sign((ours * theirs).sum(axis=0)) * ours[:, 0].std() / theirs[:, 0].std()
    return float((np.abs(ours - theirs) / np.abs(ours).max(axis=0 if each else None)).max())


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(title, *columns):
    columns = columns or ("Seconds", "Ratio", "Target", "Peak MB", "Differs by")
    print()
    row(title, *columns)
    print("|---" * (1 + len(columns)) + "|")


def marked(text, missed):
    return f"**{text}**" if missed else text


def line(name, seconds, base=None, memory=None, differs=None, least=None, most=None, allowed=1e-3):
    """The ratio is `seconds` over `base`. It should be at `least` or at `most` so much."""
    ratio = seconds / base if base else None
    target = f"≥ {least}" if least else f"≤ {most}" if most else ""
    missed = target and not (least or 0) <= ratio <= (most or np.inf)
    peak, agreement = f"{memory / 1e6:,.0f}" if memory else "", "" if differs is None else f"{differs:.0e}"
    row(name, f"{seconds:.3g}", marked(f"{ratio:.2f}×", missed) if base else "", target, peak, agreement)
    if differs is not None and not differs <= allowed:
        raise SystemExit(f"{name.strip()} does not agree with pcadesk.")


def milliseconds(name, *seconds, most=()):
    """`most` has the targets of the first few figures, in milliseconds."""
    limits = [*most, *[np.inf] * len(seconds)]
    row(
        name,
        *(
            marked(f"{1000 * own:,.0f}", 1000 * own > limit)
            for own, limit in zip(seconds, limits, strict=False)
        ),
    )


def size(rows, columns):
    return f"{rows:,}×{columns:,}"


def survey(title, shapes, calls_of):
    """A column for each shape, and a line for each named call that `calls_of(rows, columns)` yields."""
    times = {}
    for shape in shapes:
        for name, call in calls_of(*shape):
            times.setdefault(name, {})[shape] = f"{1000 * best(call, 2)[0]:,.0f}"
    heading(f"{title}, ms", *(size(*shape) for shape in shapes))
    for name, found in times.items():
        row(name, *(found.get(shape, "") for shape in shapes))
