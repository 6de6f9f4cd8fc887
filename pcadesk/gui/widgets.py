"""Sets a Qt object's properties in one expression."""

from typing import TypeVar

from PySide6.QtCore import QObject

_Made = TypeVar("_Made", bound=QObject)


def made(widget: _Made, **properties: object) -> _Made:
    """Constructors take the same keywords, but PySide's type stubs leave out every inherited one."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget
