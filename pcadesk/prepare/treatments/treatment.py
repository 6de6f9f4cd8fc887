"""The form in which a pre-treatment is declared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pcadesk.base.arrays import Floats, Ints, Mask
from pcadesk.base.options import Option
from pcadesk.recipe import Step

# A step's options, and the arrays that it learned. One that keeps only some columns learns "columns".
State = Mapping[str, Any]


@dataclass(frozen=True)
class FitInput:
    """What a pre-treatment may learn from."""

    options: State
    names: Sequence[str]  # of the columns
    rows: Callable[[], Floats]  # the active rows, read-only; a call, since most pre-treatments need none
    places: Ints  # of the columns among the variables, before any were cut


@dataclass(frozen=True)
class Treatment:
    id: str
    title: str
    help: str
    # Rows in, rows out, each row by itself. What cannot be computed comes out as NaN or an infinity.
    apply: Callable[[Floats, State], Floats]
    # From treated rows, and the same rows as they came in (for their sums, means or slopes), back again.
    invert: Callable[[Floats, Floats, State], Floats] | None = None
    options: tuple[Option, ...] = ()
    learn: Callable[[FitInput], State] = lambda fit_input: {}
    presets: Mapping[str, State] = field(default_factory=dict)  # usual settings, by the name that users know
    cellwise: bool = False  # a gap spoils no other cell, so this can run before gaps are filled
    least_rows: int = 16  # that `apply` should get at once, where it works a column at a time
    needs: str = "cannot be computed"  # ends the sentence that refuses a value: "Logarithm needs…"
    refuses: Callable[[Floats, State], Mask] | None = None  # the cells to blame; by default, the whole row
    remedy: Callable[[Floats], Step | None] = lambda rows: None  # a step that would accept these rows
