"""Gathers the fonts and the characters that a drawing lacked, so that the user can be told."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from pcadesk.base.translation import tr, tr_count

_MOST_NAMED = 6  # characters


@dataclass
class Lacking:
    families: set[str] = field(default_factory=set)
    letters: set[str] = field(default_factory=set)

    @property
    def sentences(self) -> list[str]:
        found = [
            tr("The font “{name}” is not installed, so the usual font stands in for it.", name=name)
            for name in sorted(self.families)
        ]
        if self.letters:
            names = [f"{each} (U+{ord(each):04X})" for each in sorted(self.letters)[:_MOST_NAMED]]
            found.append(
                tr_count(
                    "No installed font has the character {names}, so it is drawn as □. "
                    "Install a font that has it, or edit the text.",
                    "No installed font has {count} of the characters, such as {names}, so they are drawn "
                    "as □. Install a font that has them, or edit the text.",
                    len(self.letters),
                    names=", ".join(names),
                )
            )
        return found


_current: ContextVar[Lacking] = ContextVar("lacking")


def lacking() -> Lacking:
    """Where a drawing notes what it lacks."""
    return _current.get(Lacking())


@contextmanager
def watching_fonts() -> Iterator[Lacking]:
    """Covers what this thread draws meanwhile."""
    token = _current.set(found := Lacking())
    try:
        yield found
    finally:
        _current.reset(token)
