"""The form in which a kind of notice is worded."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    sentence: Callable[..., str]  # takes the notice's parameters as keywords
    button: str = ""  # the words on the button that changes what was done
    remedy: str = ""  # the id of the remedy that the window runs for that button
