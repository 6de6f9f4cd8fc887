"""The Recipe: every choice that shapes a fit, as plain values.

A setting is declared once, as a field of the Recipe. The sidebar, the command line, `fit`, the generated
script and the report all read `SETTINGS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pcadesk.base.arrays import NO_IDS, Floats, Ints
from pcadesk.base.options import Kind, Option
from pcadesk.data.roles import Roles
from pcadesk.estimators import METHODS

DEFAULT_SHARE = 0.8  # of the variance, kept where no number of components stands clear of the noise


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


def _setting(label: str, kind: Kind, default: Any, about: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option("", label, kind, default, about, **details)})


@dataclass(frozen=True, eq=False)
class Recipe:
    roles: Roles = field(default_factory=Roles)
    excluded: Ints = field(default_factory=lambda: NO_IDS)  # row ids, ascending
    supplementary: Ints = field(default_factory=lambda: NO_IDS)  # row ids, ascending
    treatments: tuple[Step, ...] = ()
    orientation: Orientation | None = None
    method: str = _setting(
        "Method",
        "choice",
        "pca",
        "Robust PCA follows the majority of the rows, so that outliers cannot turn the components.",
        choices={method.id: method.title for method in METHODS.values()},
    )
    scale: str = _setting(
        "Scaling",
        "choice",
        "standardize",
        "Standardise when the columns have different units; only centre when they share one, as spectra do.",
        choices={"standardize": "Standardise", "center": "Centre only", "pareto": "Pareto", "range": "Range"},
        common=True,
    )
    missing: str = _setting(
        "Missing values",
        "choice",
        "iterative",
        "What is done about cells that hold no number.",
        choices={"iterative": "Estimate by PCA", "mean": "Column mean", "drop": "Drop the rows"},
        short_label="Gaps",
        common=True,
    )
    components: int | None = _setting(
        "Components", "integer", None, "How many components to keep.", low=1, common=True
    )
    variance: float | None = _setting(
        "Variance",
        "number",
        None,
        "Keeps the fewest components that reach this share.",
        low=0.001,
        high=1,
        common=True,
    )
    rotate: str = _setting(
        "Rotation",
        "choice",
        "none",
        "Turns the kept components so that each variable loads mainly on one of them.",
        choices={"none": "None", "varimax": "Varimax", "promax": "Promax"},
        common=True,
    )
    convention: str = _setting(
        "Convention",
        "choice",
        "r",
        "Programs differ in whether they divide by n or by n−1. Choose one to get its numbers.",
        choices={
            "r": "R (n−1)",
            "population": "Population (n)",
            "sklearn": "scikit-learn",
            "spss": "SPSS",
            "unit_scores": "R, scores of variance 1",
        },
    )
    non_detects: str = _setting(
        "Non-detects",
        "choice",
        "half",
        "The value that stands for a cell such as <0.05, which is known to be low.",
        choices={
            "half": "Half the limit",
            "limit": "The limit",
            "zero": "Zero",
            "missing": "Treat as missing",
        },
    )
    missing_rank: int | None = _setting(
        "Components for estimating",
        "integer",
        None,
        "How many components estimate the missing values. By default, cross-validation chooses.",
        short_label="Gap rank",
        applies=lambda table, recipe: recipe.missing == "iterative",
        low=1,
    )


SETTINGS: dict[str, Option] = {
    setting.name: replace(setting.metadata["option"], name=setting.name)
    for setting in fields(Recipe)
    if setting.metadata
}
