"""Spreads a calculation over the cores, a block at a time, so that it can be cancelled between blocks."""

import itertools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress, silent

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = min(_CORES, 8)  # more would only queue for memory and for the GIL
BLOCK_CELLS = 1 << 18
_AHEAD = 2  # pieces of a file; polars spreads each over the cores, but not the work before and after it

# Kept between calls, since starting a thread takes as long as a pass over a million cells.
_POOL = ThreadPoolExecutor(4 * WORKERS, "blocks")
_sharing = ContextVar("sharing", default=False)  # whether this thread is one of several at the same work


class _BlasLimit:
    """Holds BLAS to one thread while any job asks. The limit is global: the last to leave lifts it.

    BLAS's threads spin while they wait for each other, so on a busy machine they are ten times slower.
    """

    def __init__(self) -> None:
        self._lock, self._holders = threading.Lock(), 0
        self._before: list[int] = []

    @contextmanager
    def __call__(self, wanted: bool = True) -> Iterator[None]:
        if not wanted:
            yield
            return
        with self._lock:
            if not self._holders:
                self._before = [library.num_threads for library in _blas_libraries()]
                _set_threads([1] * len(self._before))
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    _set_threads(self._before)


def _set_threads(counts: list[int]) -> None:
    """From 3.8, threadpoolctl ignores every thread but the first that set OpenBLAS, until that lets go."""
    for library, count in zip(_blas_libraries(), counts, strict=True):
        release = getattr(library, "clear_controlling_thread", lambda force: None)
        release(force=True)
        library.set_num_threads(count)
        release(force=True)


@cache
def _blas_libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


one_blas_thread = _BlasLimit()


def spans(stop: int, step: int, start: int = 0) -> list[slice]:
    return [slice(low, min(low + step, stop)) for low in range(start, stop, step)]


def blocks(length: int, width: int, least: int = 16) -> list[slice]:
    """Spans of `length` lines, each of `width` cells, that stay in the processor's cache."""
    return spans(length, max(least, BLOCK_CELLS // max(width, 1)))


def even_blocks(length: int, width: int, least: int = 16) -> list[slice]:
    """As `blocks`, but of one size and as many for each thread, so that none waits for a last large one."""
    count = len(blocks(length, width, least))
    count += -count % WORKERS if count > 1 else 0
    return spans(length, max(-(-length // max(count, 1)), 1))


def ticker(progress: Progress, total: int) -> Callable[[], None]:
    """A call that counts one of `total` pieces as done, from any thread."""
    done = itertools.count(1)
    return lambda: progress(min(next(done) / total, 1.0))


def mapped(
    work: Callable[[Item], Answer], items: Sequence[Item], progress: Progress = silent
) -> list[Answer]:
    """The answers in the order of the items. Overflow and NaN pass quietly: callers check what they get."""
    answers: list[Any] = [None] * len(items)
    waiting, tick, failed = iter(range(len(items))), ticker(progress, len(items)), threading.Event()
    helpers = 0 if _sharing.get() else min(WORKERS, len(items)) - 1

    def drain() -> None:
        before = _sharing.set(_sharing.get() or helpers > 0)
        try:
            with np.errstate(all="ignore"):
                for position in itertools.takewhile(lambda _: not failed.is_set(), waiting):
                    answers[position] = work(items[position])
                    tick()
        except BaseException:
            failed.set()
            raise
        finally:
            _sharing.reset(before)

    if helpers < 1:
        drain()
        return answers
    with one_blas_thread():
        asked = [_POOL.submit(drain) for _ in range(helpers)]
        try:
            drain()
        finally:
            running = [future for future in asked if not future.cancel()]
            wait(running)
    for future in running:
        future.result()
    return answers


def ahead(work: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
    """The answers in the order of the items. While one is in use, other threads work on the next few."""
    coming: deque[Future[Answer]] = deque()
    with ThreadPoolExecutor(_AHEAD) as pool:
        for item in items:
            coming.append(pool.submit(work, item))
            if len(coming) > _AHEAD:
                yield coming.popleft().result()
        while coming:
            yield coming.popleft().result()


def summed(work: Callable[[Item], Floats], items: Sequence[Item], progress: Progress = silent) -> Floats:
    """The sum of the answers, in a fixed order, with one running total for each thread."""
    tick, shares = ticker(progress, len(items)), min(WORKERS, len(items))

    def add_up(share: int) -> Floats:
        total = work(items[share])
        tick()
        for item in items[share + shares :: shares]:
            total += work(item)
            tick()
        return total

    first, *others = mapped(add_up, range(shares))
    return sum(others, first)
