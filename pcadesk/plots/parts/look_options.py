"""The settings for how rows look, which every plot of rows offers."""

from dataclasses import replace

from pcadesk.base.options import Option
from pcadesk.results.derived import DERIVED

_DERIVED = {derived.id: derived.title for derived in DERIVED.values()}
_NUMBERS = {derived.id: derived.title for derived in DERIVED.values() if derived.is_number}

COLOUR = Option(
    "colour",
    "Colour",
    "column",
    "auto",
    "The group column, or the number, that colours the points. Other plots follow the scores plot.",
    {"auto": "Automatic", "none": "One colour", **_DERIVED},
    common=True,
)
SHAPE = Option(
    "shape",
    "Shape",
    "column",
    "auto",
    "A second group column.",
    {"auto": "As the colour", "none": "One shape"},
    columns="groups",
)
SIZE = Option(
    "size",
    "Size",
    "column",
    "none",
    "A number that sizes the points.",
    {"none": "One size", **_NUMBERS},
    columns="numbers",
)
POINT_SIZE = Option("point_size", "Point size", "integer", None, "The diameter, in points.", low=2, high=20)
LEGEND = Option("legend", "Legend", "flag", True, "Untick it to give its room to the plot.")
EXCLUDED = Option(
    "excluded", "Show excluded rows", "flag", False, "As hollow grey points, which can be brought back."
)
GAPS = Option(
    "gaps", "Ring rows with filled cells", "flag", False, "Rows whose place rests partly on estimates."
)
LABELS = Option(
    "labels",
    "Labels",
    "choice",
    "auto",
    "Which points are named. Where names would overlap, those of the outermost points stay.",
    {"auto": "Automatic", "none": "None", "outliers": "Outliers", "all": "All that fit"},
)

LOOKS = (COLOUR, SHAPE, SIZE, POINT_SIZE, LEGEND, EXCLUDED, GAPS)
# For a plot whose heading has no room for the colour.
FOLDED_LOOKS = tuple(replace(option, common=False) for option in LOOKS)
