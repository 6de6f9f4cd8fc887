"""A style names a figure's own texts in English, so that it holds in every language."""

import re

from pcadesk.base.translation import Keyword

# What saved projects call the texts that have been renamed since, and what those are called now.
_RENAMED = {  # not shown
    "Eigenvalue spectrum": "Scree plot",
    "Behind (.*)": r"Contributions to \1",
}
_OLD_SPECTRAL_AXIS = "Position in the spectrum"  # not shown
_SPECTRAL_AXIS = re.compile("Wavelength|Wavenumber|Chemical shift|m/z|Energy|Frequency")


class _Translation(str):
    english: str


def translated(text: str) -> str:
    """A Keyword as it is shown, which still knows its English. Any other text stays as it is."""
    if not isinstance(text, Keyword):
        return text
    if text.translated == text:
        return text.translated
    translation = _Translation(text.translated)
    translation.english = str(text)
    return translation


def saved_as(text: str) -> str:
    """What a view calls one of a figure's own texts."""
    return text.english if isinstance(text, _Translation) else str(text)


def is_saved_as(text: str, saved: object) -> bool:
    english, saved = saved_as(text), str(saved)
    if saved.startswith(_OLD_SPECTRAL_AXIS) and _SPECTRAL_AXIS.match(english):
        return True
    return saved == text or english in (saved, *(re.sub(old, new, saved) for old, new in _RENAMED.items()))
