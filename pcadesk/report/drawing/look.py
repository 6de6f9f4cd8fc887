"""The Look of the figure that is being drawn, which every text and colour on the page follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pcadesk.figure.marks import Look
from pcadesk.figure.palette import LIGHT, NEUTRAL, Theme

_USUAL = Look()
_current: ContextVar[Look] = ContextVar("look")


@contextmanager
def using(look: Look) -> Iterator[None]:
    token = _current.set(look)
    try:
        yield
    finally:
        _current.reset(token)


def chosen_family() -> str:
    return _current.get(_USUAL).font


def paper_theme() -> Theme:
    return NEUTRAL if _current.get(_USUAL).is_grey else LIGHT
