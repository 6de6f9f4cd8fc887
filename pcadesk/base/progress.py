"""How a long job reports where it is, and learns that it should stop."""

from collections.abc import Callable

# Called with the share done, from 0 to 1, and from any thread. It raises Cancelled to stop the job.
Progress = Callable[[float], None]


def silent(share: float) -> None:
    """The Progress of a job that nobody watches."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """The Progress of a stage that covers `start` to `stop` of its job."""
    return lambda share: progress(start + share * (stop - start))


def nth_part(progress: Progress, done: int, total: int) -> Progress:
    """The Progress of the next of `total` equal stages, of which some are `done`."""
    return part(progress, done / total, (done + 1) / total)
