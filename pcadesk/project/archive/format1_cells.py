"""What the text of a cell meant in format 1. This rule is frozen, so that old projects keep their numbers."""

import math
import re

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.parsing.numbers import meaning, parse_number, plain_signs

_BELOW = frozenset(
    """bdl bd bld blq bql bloq blod lod loq dl mdl belowlod belowloq belowdl belowdetection notdetected
    belowdetectionlimit undetected nondetect trace traces tr nn nichtnachweisbar nondétecté nodetectado
    нпо необнаружено необн 未检出 未檢出 不検出 検出せず 불검출""".split()  # noqa: SIM905
)


def format1_meanings(texts: Categorical) -> tuple[Ints, Floats]:
    """The kind and limit of each cell of one column. `ND` was a non-detect only beside other non-detects."""
    found = [_meaning(level) for level in texts.levels]
    kinds = np.array([kind for kind, _ in found], np.int8)[texts.codes]
    kinds[kinds == Kind.AMBIGUOUS] = Kind.BELOW if (kinds == Kind.BELOW).any() else Kind.MISSING
    return kinds, np.array([limit for _, limit in found])[texts.codes]


def _meaning(written: str) -> tuple[Kind, float]:
    text = plain_signs(written).casefold()
    key = text.replace(".", "").replace(" ", "").strip("()[]")
    if key in ("nd", "n/d"):
        return Kind.AMBIGUOUS, math.nan
    if key != "<na>" and (below := re.match(r"(?:n\.?d\.?|bdl)? ?\(?(?:<=?|≤)", text)):
        return Kind.BELOW, _limit(text[below.end() :])
    if key in _BELOW:
        return Kind.BELOW, math.nan
    # Both of these are gaps to the fit, so today's list of words may tell them apart.
    return Kind.MISSING if meaning(written).kind == "missing" else Kind.WORD, math.nan


def _limit(text: str) -> float:
    """A comma was always a decimal mark here: `<1,000` had the limit 1."""
    digits = re.search(r"(?<![\w.,])[.,]?\d[\d.,]*(?:e[+-]?\d+)?(?: ?%)?", text)
    limit = parse_number(digits[0], "," if "," in digits[0] else ".") if digits else None
    return limit if limit is not None and 0 < limit < math.inf else math.nan
