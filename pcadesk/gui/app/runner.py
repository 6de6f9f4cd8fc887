"""Runs jobs off the GUI thread, with progress and Cancel."""

import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pcadesk.base.errors import Cancelled
from pcadesk.base.progress import Progress

T = TypeVar("T")
_MOST_THREADS = 24


@dataclass(eq=False)
class Job:
    lane: str
    label: str  # shown beside the progress bar; a job without one runs unseen
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    share: float = 0.0
    cancelled: bool = False

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Runner(QObject):
    """One thread a lane. A newer job cancels the one before it in its lane, whose answer is then dropped."""

    changed = Signal()
    _ended = Signal(object, object, object)

    def __init__(self, failed: Callable[[Exception], object], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs: dict[str, Job] = {}
        self._failed = failed
        self._threads: dict[str, ThreadPoolExecutor] = {}
        self._closed = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # The collector would destroy Qt objects on whichever thread set it off, so only this timer may.
        gc.disable()
        self._collector = QTimer(self, interval=1000)
        self._collector.timeout.connect(_collect)
        self._collector.start()

    def run(
        self,
        lane: str,
        label: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """`work` runs on the lane's thread and touches no Qt object. The callbacks run on this one."""
        if self._closed:
            return
        self.cancel(lane)
        job = self.jobs[lane] = Job(lane, label, done, failed or self._failed)
        if lane not in self._threads:
            self._threads[lane] = ThreadPoolExecutor(1, f"pcadesk-{lane}")
        self._threads[lane].submit(self._work, job, work)
        self.changed.emit()

    def cancel(self, lane: str) -> None:
        if job := self.jobs.pop(lane, None):
            job.cancelled = True
            self.changed.emit()

    def busy(self, *lanes: str) -> bool:
        """Whether a job runs in a lane whose name begins with one of these."""
        return any(lane.startswith(lanes) for lane in self.jobs)

    def after(self, lanes: tuple[str, ...], then: Callable[[], object]) -> None:
        """Calls `then` as soon as none of these lanes is busy. Those who wait are served in turn."""
        waiting = True

        def look() -> None:
            nonlocal waiting
            if waiting and not self.busy(*lanes):
                waiting = False  # `then` may start a job, and so bring us back here
                self.changed.disconnect(look)
                then()

        self.changed.connect(look)
        look()

    def close(self) -> None:
        """Cancel everything, and wait until each thread has noticed."""
        self._closed = True
        for lane in list(self.jobs):
            self.cancel(lane)
        for thread in self._threads.values():
            thread.shutdown()
        self._collector.stop()

    def _work(self, job: Job, work: Callable[[Progress], object]) -> None:
        try:
            job.report(0)
            self._ended.emit(job, (work(job.report),), None)  # in a tuple, which Qt passes on unconverted
        except Cancelled:
            pass
        except Exception as error:
            self._ended.emit(job, (), error)

    def _deliver(self, job: Job, answer: tuple[object, ...], error: Exception | None) -> None:
        if job.cancelled:
            return
        del self.jobs[job.lane]
        if len(self._threads) > _MOST_THREADS:  # some lanes are used only once
            self._threads.pop(job.lane).shutdown()
        try:
            if error is None:
                job.done(*answer)
            else:
                job.failed(error)
        finally:
            self.changed.emit()


def _collect() -> None:
    """What the interpreter would have done by itself: collect the oldest generation that is due."""
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))
