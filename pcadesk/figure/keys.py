"""The samples beside a legend's texts, and the ticks of a colour bar."""

from pcadesk.figure.frame import Box
from pcadesk.figure.marks import ColourBar
from pcadesk.figure.text import Font
from pcadesk.figure.ticks import Ticks, round_ticks

# In font sizes. The sample's middle is at (0, 0).
SAMPLE_WIDTH = 1.35
SAMPLE_LINE_WIDTH = 0.11
SAMPLE_SYMBOL_SIZE = 0.75
SAMPLE_PATCH = Box(-0.55, -0.42, 0.55, 0.42)
COLOUR_BAR_WIDTH = 0.9
COLOUR_BAR_LONGEST = 16.0


def colour_bar_ticks(bar: ColourBar, length: float, font: Font) -> Ticks:
    """Each at its share of the way from the low end to the high end."""
    low, high = bar.range
    ticks = round_ticks(bar.range, 6 if length > 9 * font.size else 3)
    return [((at - low) / (high - low), text) for at, text in ticks if bar.has_numbers]
