"""The Recipe: every choice that shapes a fit, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pcadesk.base.arrays import NO_IDS, Floats, Ints
from pcadesk.base.options import Option
from pcadesk.data.roles import Roles

SCALE = Option(
    "scale",
    "Scaling",
    "choice",
    "standardize",
    "Standardise when the columns have different units; only centre when they share one, as spectra do.",
    {"standardize": "Standardise", "center": "Centre only", "pareto": "Pareto", "range": "Range"},
)
CONVENTION = Option(
    "convention",
    "Convention",
    "choice",
    "r",
    "Programs differ in whether they divide by n or by n−1. Choose one to get its numbers.",
    {"r": "R (n−1)", "population": "Population (n)", "sklearn": "scikit-learn", "spss": "SPSS"},
)
MISSING = Option(
    "missing",
    "Missing values",
    "choice",
    "iterative",
    "What is done about cells that hold no number.",
    {"iterative": "Estimate by PCA", "mean": "Column mean", "drop": "Drop the rows"},
)
NON_DETECTS = Option(
    "non_detects",
    "Non-detects",
    "choice",
    "half",
    "The value that stands for a cell such as <0.05, which is known to be low.",
    {"half": "Half the limit", "limit": "The limit", "zero": "Zero", "missing": "Treat as missing"},
)
ROTATE = Option(
    "rotate",
    "Rotation",
    "choice",
    "none",
    "Turns the kept components so that each variable loads mainly on one of them.",
    {"none": "None", "varimax": "Varimax", "promax": "Promax"},
)
COMPONENTS = Option("components", "Components", "integer", None, "How many components to keep.", low=1)
VARIANCE = Option(
    "variance",
    "Variance",
    "number",
    0.8,
    "Keeps the fewest components that reach this share.",
    low=0.001,
    high=1,
)
MISSING_RANK = Option(
    "missing_rank",
    "Components for estimating",
    "integer",
    None,
    "How many components estimate the missing values. By default, cross-validation chooses.",
    low=1,
)
SETTINGS = (SCALE, COMPONENTS, VARIANCE, MISSING, MISSING_RANK, NON_DETECTS, CONVENTION, ROTATE)


@dataclass(frozen=True)
class Step:
    """One pre-treatment: its id, and the options that differ from their defaults."""

    id: str
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Orientation:
    """The directions that components should keep, so that a refit does not mirror the picture."""

    column_ids: Ints
    eigenvectors: Floats  # those columns × components
    rotated: Floats | None = None  # the rotated loadings, likewise


@dataclass(frozen=True, eq=False)
class Recipe:
    roles: Roles = field(default_factory=Roles)
    excluded: Ints = field(default_factory=lambda: NO_IDS)  # row ids, ascending
    supplementary: Ints = field(default_factory=lambda: NO_IDS)  # row ids, ascending
    treatments: tuple[Step, ...] = ()
    scale: str = SCALE.default
    convention: str = CONVENTION.default
    missing: str = MISSING.default
    missing_rank: int | None = None  # of the model that fills gaps; None lets the program choose
    non_detects: str = NON_DETECTS.default
    components: int | None = None  # None keeps the fewest that reach `variance`
    variance: float = VARIANCE.default
    rotate: str = ROTATE.default
    orientation: Orientation | None = None
