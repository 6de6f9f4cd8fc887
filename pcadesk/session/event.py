"""How the Session tells the views that something has changed."""

from collections.abc import Callable


class Event:
    """Calls its listeners, in no promised order. Each reads the Session, and never another listener."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[], object]] = []

    def connect(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def emit(self) -> None:
        for listener in tuple(self._listeners):
            listener()
