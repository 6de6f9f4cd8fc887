"""Keeps costly answers, for any thread that asks."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Answer = TypeVar("Answer")


class Cache:
    """Each answer has its own lock: `cached_property` has one for a class, which would stall the window."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._answers

    def get(self, key: Hashable, compute: Callable[[], Answer]) -> Answer:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._answers:
                self._answers[key] = compute()
        return self._answers[key]
