"""Units of measurement, as far as they are needed to bring the cells of a column to one unit."""

# Nothing here is shown.

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.guessing import vocabulary


class Unit(NamedTuple):
    dimension: str  # such as "g/L"; "" for a ratio such as mg/kg or ppm
    size: float  # in the base units of the dimension
    zero: float = 0.0  # where a temperature scale starts, in kelvin


class Conversion(NamedTuple):
    factor: float
    offset: float = 0.0

    def __call__(self, values: Floats) -> Floats:
        """Rounded to 15 digits, so that 1.1 g is 1100 mg and not 1100.0000000000002."""
        if self == UNCHANGED:
            return values
        return np.array([float(f"{value * self.factor + self.offset:.15g}") for value in values.tolist()])


UNCHANGED = Conversion(1.0)

_PREFIXES = {"": 0, "p": -12, "n": -9, "μ": -6, "u": -6, "m": -3, "c": -2, "d": -1, "h": 2, "k": 3}
_LARGE_PREFIXES = {"M": 6, "G": 9}
# Each line gives a dimension and the size of some of its units.
_PREFIXED = {
    "g": {"g": 1.0},
    "m": {"m": 1.0},
    "L": {"L": 1.0, "l": 1.0},
    "s": {"s": 1.0},
    "mol/L": {"M": 1.0},
    "J": {"J": 1.0, "cal": 4.184},
    "Pa": {"Pa": 1.0, "bar": 1e5},
    **{base: {base: 1.0} for base in ("mol", "eq", "V", "A", "W", "N", "S", "Hz", "Bq", "U", "IU")},
}
_NAMED = {
    "": {"%": 1e-2, "wt%": 1e-2, "wt.%": 1e-2, "‰": 1e-3, "ppm": 1e-6, "ppb": 1e-9},
    "g": {"t": 1e6, "Kg": 1e3, "mcg": 1e-6, "lb lbs": 453.59237, "oz": 28.349523125},
    "m": {"in inch inches": 0.0254, "ft feet": 0.3048, "mi mile miles": 1609.344},
    "L": {"cc": 1e-3},
    "s": {"sec": 1.0, "min mins": 60.0, "h hr hrs hour hours": 3600.0, "d day days": 86400.0},
    "Pa": {"atm": 101325.0, "psi": 6894.757293168, "mmHg": 133.322387415},
    "m2": {"ha": 1e4},
    "m/s": {"mph": 0.44704},
    "CFU": {"CFU cfu": 1.0},
    "MPN": {"MPN": 1.0},
}
_DAYS = {"wk week weeks": 7.0, "mo month months": 30.4375, "yr yrs year years": 365.25}
_CYRILLIC = {"мкг": "μg", "мг": "mg", "кг": "kg", "г": "g", "мл": "mL", "л": "L", "дм3": "L", "мм": "mm"}
_UNITS = {
    prefix + name: Unit(dimension, size * 10.0**power)
    for dimension, sizes in _PREFIXED.items()
    for name, size in sizes.items()
    for prefix, power in (
        _PREFIXES | (_LARGE_PREFIXES if dimension in ("Pa", "Hz", "J", "W") else {})
    ).items()
    if prefix not in ("c", "d", "h")
    or prefix + name in ("cm", "dm", "cl", "cL", "dl", "dL", "hPa", "dS", "cmol")
}
_UNITS |= {
    name: Unit(dimension, size)
    for dimension, sizes in _NAMED.items()
    for names, size in sizes.items()
    for name in names.split()
}
_UNITS |= {name: Unit("s", days * 86400) for names, days in _DAYS.items() for name in names.split()}
_UNITS |= {name: _UNITS[latin] for name, latin in _CYRILLIC.items()}
_UNITS |= {f"{prefix}m2": Unit("m2", 100.0**power) for prefix, power in _PREFIXES.items()}
_UNITS |= {f"{prefix}m3": Unit("L", 1000.0 ** (power + 1)) for prefix, power in _PREFIXES.items()}
_UNITS |= {"K": Unit("K", 1.0), "°C": Unit("K", 1.0, 273.15), "°F": Unit("K", 5 / 9, 459.67 * 5 / 9)}
_QUOTIENT = re.compile(r"(\w+)(?:/(\d+)?(\w+)|[ ·](\D+)[-−]1)")
_IN_NAME = re.compile(r".*[(\[](.+)[)\]]|.*[\s_,](\S{2,}|%)")


@lru_cache(maxsize=1024)
def _unit(text: str) -> Unit | None:
    text = re.sub(r"(?<=[/\d°]) | (?=[/%])", "", unicodedata.normalize("NFKC", text))
    if not (parts := _QUOTIENT.fullmatch(text)):
        return _UNITS.get(text)
    top, bottom = _UNITS.get(parts[1]), _UNITS.get(parts[3] or parts[4])
    if not top or not bottom or not int(parts[2] or 1):
        return None
    dimension = "" if top.dimension == bottom.dimension else f"{top.dimension}/{bottom.dimension}"
    return Unit(dimension, top.size / bottom.size / int(parts[2] or 1))


def is_unit(text: str) -> bool:
    """Whether the text after a number is a unit."""
    could_be = not text[:1].isdigit() and text[:1] not in "([-–—+.,"
    return could_be and (_unit(text) is not None or vocabulary.is_unit(text))


def is_concentration(text: str) -> bool:
    unit = _unit(text)
    return unit is not None and (
        unit.dimension in ("g/L", "mol/L") or (not unit.dimension and unit.size < 0.01)
    )


def conversion(source: str, target: str) -> Conversion | None:
    """From one unit to another, or None if they measure different things or one is unknown."""
    if source == target:
        return UNCHANGED
    old, new = _unit(source), _unit(target)
    if not old or not new:
        return None
    if {old.dimension, new.dimension} == {"", "g/L"} and {source, target} & {"ppm", "ppb"}:
        factor = old.size / new.size * (1e-3 if old.dimension else 1e3)  # in water, 1 ppm is 1 mg/L
    elif old.dimension == new.dimension:
        factor = old.size / new.size
    else:
        return None
    offset = (old.zero - new.zero) / new.size
    return UNCHANGED if math.isclose(factor, 1) and not offset else Conversion(factor, offset)


def unit_in_name(name: str) -> str:
    """The unit of `Mass (mg)`, `Pb mg/kg` or `mass_mg`, or ""."""
    found = _IN_NAME.fullmatch(name.replace("（", "(").replace("）", ")"))
    text = (found[1] or found[2]).strip() if found else ""
    return text if _unit(text) and (text != "in" or name[-1] in ")]") else ""
