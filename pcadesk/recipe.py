"""The Recipe: every choice that shapes a fit, as plain values.

A setting is declared once, as a field of the Recipe. The sidebar, the command line, `fit`, the generated
script and the report all read `SETTINGS`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from pcadesk.base.arrays import NO_IDS, Floats, Ints
from pcadesk.base.options import Kind, Option
from pcadesk.data.categorical import Kind as CellKind
from pcadesk.data.pixels import has_counted_columns, named_grid
from pcadesk.data.roles import Role, Roles
from pcadesk.data.table import Table
from pcadesk.methods import METHODS

DEFAULT_SHARE = 0.8  # of the variance, kept where no number of components stands clear of the noise
_MOST_SCANNED = 200  # columns with cell text


@dataclass(frozen=True)
class Step:
    """One pre-treatment: its id, and the options that differ from their defaults."""

    id: str
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class ComponentName:
    """A name, with the loadings of the component that was given it. Whichever is like that one bears it."""

    text: str
    column_ids: Ints
    loadings: Floats  # of those columns, standardised and not reversed
    rotated: bool


@dataclass(frozen=True, eq=False)
class Orientation:
    """The directions that components should keep, so that a refit does not mirror the picture."""

    column_ids: Ints
    eigenvectors: Floats  # those columns × components
    rotated: Floats | None = None  # the rotated loadings, likewise
    names: tuple[ComponentName, ...] = ()


def _setting(label: str, kind: Kind, default: Any, about: str, refits: bool = True, **details: Any) -> Any:
    """Unless it `refits`, the decomposition that is at hand serves every value of the setting."""
    option = Option("", label, kind, default, about, **details)
    return field(default=default, metadata={"option": option, "refits": refits})


def _holds(*kinds: CellKind) -> Callable[[Table, "Recipe"], bool]:
    """Whether a table has cells of these kinds. A wide table is not looked through: it may have them."""
    return lambda table, recipe: (
        len(table.cell_text) > _MOST_SCANNED
        or any(np.isin(text.kinds, kinds).any() for text in table.cell_text.values())
    )


def uses_controls(recipe: "Recipe") -> bool:
    """Whether a pre-treatment learns from quality-control samples or blanks."""
    return any(step.id in ("drift", "qc_rsd", "blank_ratio") for step in recipe.treatments)


_has_non_detects = _holds(CellKind.BELOW, CellKind.AMBIGUOUS)


@dataclass(frozen=True, eq=False)
class Recipe:
    roles: Roles = field(default_factory=Roles)
    excluded: Ints = field(default_factory=lambda: NO_IDS)  # row ids, ascending
    supplementary: Ints = field(default_factory=lambda: NO_IDS)  # row ids, ascending
    treatments: tuple[Step, ...] = ()
    orientation: Orientation | None = None
    reverse: Ints = field(default_factory=lambda: NO_IDS)  # ids of the columns for which less is more
    method: str = _setting(
        "Method",
        "choice",
        "pca",
        "Robust PCA follows the majority of the rows, so that outliers cannot turn the components. "
        "PCA of a matrix is for a table of correlations or covariances.",
        choices={method.id: method.title for method in METHODS.values()},
    )
    samples: int | None = _setting(
        "Number of samples",
        "integer",
        None,
        "How many samples a correlation or covariance matrix came from. "
        "Bartlett's test and parallel analysis need it. By default, a row or column called N gives it.",
        short_label="Samples",
        unset="Not entered",
        applies=lambda table, recipe: not recipe.has_rows,
        low=3,
        high=10**9,
        common=True,
    )
    scale: str = _setting(
        "Scaling",
        "choice",
        "standardize",
        "Standardise when the columns have different units; only centre when they share one, as spectra do.",
        choices={"standardize": "Standardise", "center": "Centre only", "pareto": "Pareto", "range": "Range"},
        applies=lambda table, recipe: (
            recipe.scale != "standardize" or not recipe.roles.uses(table, Role.CATEGORY)
        ),
        common=True,
    )
    missing: str = _setting(
        "Missing values",
        "choice",
        "iterative",
        "What is done about cells that hold no number.",
        choices={"iterative": "Estimate by PCA", "mean": "Column mean", "drop": "Drop the rows"},
        short_label="Missing",
        applies=lambda table, recipe: recipe.has_rows,
        common=True,
    )
    components: int | None = _setting(
        "Components",
        "integer",
        None,
        "How many components to keep.",
        low=1,
        common=True,
        refits=False,
    )
    variance: float | None = _setting(
        "Variance",
        "number",
        None,
        "Keeps the fewest components that reach this share.",
        low=0.001,
        high=1,
        common=True,
        refits=False,
    )
    rotate: str = _setting(
        "Rotation",
        "choice",
        "none",
        "Turns the kept components so that each variable loads mainly on one of them.",
        choices={"none": "None", "varimax": "Varimax", "promax": "Promax", "oblimin": "Oblimin"},
        common=True,
        refits=False,
    )
    pass_level: float = _setting(
        "Pass level",
        "number",
        0.99,
        "The share of good new samples that pass. It sets the limits of the verdicts and the control charts.",
        applies=lambda table, recipe: len(recipe.supplementary) > 0,
        low=0.5,
        high=0.999999,
        common=True,
        refits=False,
    )
    promax_order: str = _setting(
        "Promax order",
        "choice",
        "variance",
        "The order of promax's components. R and SPSS leave them in that of the varimax components.",
        choices={"variance": "By variance", "varimax": "As in varimax"},
        applies=lambda table, recipe: recipe.rotate == "promax",
        refits=False,
    )
    convention: str = _setting(
        "Divisor",
        "choice",
        "r",
        "What the standard deviation s and the covariance C divide by. R and SPSS divide by n − 1.",
        choices={
            "r": "n − 1",
            "population": "n",
            "sklearn": "n in s, n − 1 in C (scikit-learn)",
            "spss": "SPSS: n − 1, scores by √λ",
            "unit_scores": "n − 1, and scores by √λ",
        },
    )
    keep: str = _setting(
        "Automatic rule",
        "choice",
        "noise",
        "How the number of components is chosen when none is given. Kaiser's rule is SPSS's default.",
        choices={"noise": "Clear of the noise", "kaiser": "Eigenvalues above 1"},
        short_label="Auto rule",
        applies=lambda table, recipe: not (recipe.components or recipe.variance),
        refits=False,
    )
    composite: str | None = _setting(
        "Composite score",
        "choice",
        None,
        "Ranks the rows by their scores on the kept components, each weighted by its share of the variance. "
        "Courses differ in which scores they take.",
        choices={
            "raw_scores": "Component scores",
            "unit_scores": "Factor scores",
            "varimax_scores": "Varimax scores",
        },
        short_label="Ranking",
        unset="None",
        refits=False,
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
        applies=lambda table, recipe: recipe.blanks == "absent" or _has_non_detects(table, recipe),
    )
    above_limit: str = _setting(
        "Above the limit",
        "choice",
        "limit",
        "The value that stands for a cell such as >500: its limit, or else the column's maximum.",
        choices={"limit": "The limit", "missing": "Treat as missing"},
        short_label="Over range",
        applies=_holds(CellKind.ABOVE),
    )
    nd: str | None = _setting(
        "n.d. means",
        "choice",
        None,
        "What a cell such as n.d. says. By default it is a non-detect, and pcadesk asks if that matters.",
        choices={"non_detect": "Not detected", "missing": "Not determined"},
        applies=_holds(CellKind.AMBIGUOUS),
    )
    blanks: str | None = _setting(
        "A blank means",
        "choice",
        None,
        "What an empty cell says. By default it is missing, and pcadesk asks if blanks follow a group.",
        choices={"missing": "Not measured", "absent": "Absent"},
        short_label="Blank cells",
        applies=lambda table, recipe: recipe.has_rows,
    )
    controls: str = _setting(
        "QCs and blanks",
        "choice",
        "none",
        "Where a pre-treatment learns from them, quality-control samples are projected, and blanks left out.",
        choices={"none": "Outside the fit", "qc": "Fit the QCs", "all": "Fit both"},
        short_label="QCs, blanks",
        applies=lambda table, recipe: uses_controls(recipe),
    )
    undetected: str = _setting(
        "Undetected columns",
        "choice",
        "leave_out",
        "What is done with a column that varies only by its detection limits.",
        choices={"leave_out": "Leave out", "keep": "Keep"},
        short_label="Undetected",
        applies=_has_non_detects,
    )
    picture_width: int | None = _setting(
        "Picture width",
        "integer",
        None,
        "Where each row is a picture, the number of pixels in one line. By default, the values show it.",
        short_label="Line length",
        applies=lambda table, recipe: has_counted_columns(table),
        low=2,
        refits=False,
    )
    pixel_order: str | None = _setting(
        "Pixel order",
        "choice",
        None,
        "Where each row is a picture, the order of its pixels. By default, MATLAB's go by columns.",
        choices={"lines": "Line by line", "columns": "Column by column"},
        applies=lambda table, recipe: has_counted_columns(table) or named_grid(table) is not None,
        refits=False,
    )
    missing_rank: int | None = _setting(
        "Components for estimating",
        "integer",
        None,
        "How many components estimate the missing values. By default, cross-validation chooses.",
        short_label="Imputing PCs",
        applies=lambda table, recipe: recipe.has_rows and recipe.missing == "iterative",
        low=1,
    )

    @property
    def names(self) -> tuple[ComponentName, ...]:
        return self.orientation.names if self.orientation else ()

    clusters: int | None = _setting(
        "Clusters",
        "integer",
        None,
        "How many clusters Ward's tree is cut into. By default, the silhouette chooses.",
        applies=lambda table, recipe: recipe.clusters is not None,
        low=2,
        high=50,
        common=True,
        refits=False,
    )

    @property
    def has_rows(self) -> bool:
        """False where the table is taken as a correlation or covariance matrix."""
        return METHODS[self.method].has_rows


SETTINGS: dict[str, Option] = {
    setting.name: replace(setting.metadata["option"], name=setting.name)
    for setting in fields(Recipe)
    if setting.metadata
}
