"""The form in which a kind of notice is worded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Wording:
    sentence: Callable[..., str]  # takes the notice's parameters as keywords
    button: str = ""  # the words on the button that changes what was done
    remedy: str = ""  # the id of the remedy that the window runs for that button
    # Of a question: the words on each button, and the settings of the Recipe that it chooses.
    answers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
