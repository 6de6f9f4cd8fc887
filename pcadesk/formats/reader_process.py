"""Starts and watches the process that runs the libraries which can crash, or cannot be cancelled."""

import marshal
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

from pcadesk.base.errors import PcadeskError
from pcadesk.base.memory import free_memory
from pcadesk.base.progress import Progress
from pcadesk.base.translation import tr
from pcadesk.formats.workbook import process

_Result = TypeVar("_Result")


def isolated(read: Callable[[], _Result], progress: Progress, damaged: str) -> _Result:
    """The result of `read`, which must be fit to pickle. Whatever else goes wrong is put down to damage."""

    def cause(error: str, _: str) -> str:
        return tr("The file is too large for the memory that is free.") if error == "MemoryError" else damaged

    with ReaderProcess(progress, cause) as reader:
        outcome = pickle.loads(reader.ask((process.CALL, sys.path, pickle.dumps(partial(_outcome, read))))[1])
    if isinstance(outcome, PcadeskError):
        raise outcome
    return outcome


def _outcome(read: Callable[[], _Result]) -> _Result | PcadeskError:
    try:
        return read()
    except PcadeskError as error:
        return error


class ReaderProcess:
    """It is stopped if it takes more memory than `allowed`, or than the computer can spare."""

    def __init__(
        self, progress: Progress, cause: Callable[[str, str], str], allowed: float = float("inf")
    ) -> None:
        """`cause` words an error from its type's name and its text. A crash is called "Crash"."""
        self._progress, self._cause, self._allowed = progress, cause, allowed
        self.share = 0.0

    def __enter__(self) -> Self:
        frozen = getattr(sys, "frozen", False)
        self._process = subprocess.Popen(
            [sys.executable, *([process.FLAG] if frozen else ["-P", process.__file__])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.threads = ThreadPoolExecutor(2)
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self.threads.shutdown()
        with suppress(OSError):
            self._process.__exit__(None, None, None)

    def ask(self, request: Any) -> tuple[Any, ...]:
        assert self._process.stdin
        with suppress(OSError):  # a process that has ended is reported by `receive`
            self._process.stdin.write(marshal.dumps(request))
            self._process.stdin.flush()
        return self.receive()

    def receive(self) -> tuple[Any, ...]:
        self._progress(self.share)
        reading = self.threads.submit(self._read)
        while not wait([reading], timeout=0.05).done:
            self.share += max(0, 0.6 - self.share) / 30  # the libraries cannot say how far they are
            self._progress(self.share)
            self._check_memory()
        message = reading.result()
        if message[0] == "error":
            raise PcadeskError(self._cause(*message[1:]))
        return message

    def _read(self) -> tuple[Any, ...]:
        assert self._process.stdout
        size = int.from_bytes(self._process.stdout.read(8))
        data = self._process.stdout.read(size)
        return marshal.loads(data) if size and len(data) == size else ("error", "Crash", "")  # not shown

    def _check_memory(self) -> None:
        import psutil

        with suppress(psutil.Error):
            # On Windows a virtual environment's python starts the real one as its child.
            family = [child := psutil.Process(self._process.pid), *child.children()]
            used = sum(member.memory_info().rss for member in family)
            if used > self._allowed or used > 2 * free_memory():
                raise PcadeskError(self._cause("MemoryError", ""))
