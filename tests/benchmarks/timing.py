"""Times calls and processes, and prints the comparison."""

import subprocess
import time
import tracemalloc
from contextlib import suppress

import numpy as np
import psutil


def best(call, repeats):
    """The least time, and the last answer."""
    times = []
    for _ in range(repeats):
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


def process(command, repeats):
    """The least time of a whole process, and its peak memory with its children's, from one more run."""
    command, peak = list(map(str, command)), 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [child, *child.children(True)]))
            time.sleep(0.01)
    return best(lambda: subprocess.run(command, check=True, capture_output=True), repeats)[0], peak


def difference(ours, theirs):
    """The largest difference between two sets of scores, as a share of the largest score. Signs are free."""
    theirs = theirs * np.sign((ours * theirs).sum(axis=0))
    return float(np.abs(ours - theirs).max() / np.abs(ours).max())


def heading(title):
    print(f"\n{title:42}{'seconds':>9}{'ratio':>8}{'peak MB':>9}{'differs by':>12}")


def line(name, seconds, ours=None, memory=None, differs=None):
    """`ours` is pcadesk's time for the same work, on a peer's line."""
    ratio, peak = f"{seconds / ours:.1f}×" if ours else "", f"{memory / 1e6:,.0f}" if memory else ""
    agreement = "" if differs is None else f"{differs:.0e}"
    print(f"{name:42}{seconds:9.4f}{ratio:>8}{peak:>9}{agreement:>12}".rstrip(), flush=True)
    if differs is not None and not differs < 1e-3:
        raise SystemExit(f"{name.strip()} does not agree with pcadesk.")
