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
from pcadesk.base.translation import tr, tr_as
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
        tr("Method"),
        "choice",
        "pca",
        tr(
            "Robust PCA follows the majority of the rows, so that outliers cannot turn the components. PCA "
            "of a matrix is for a table of correlations or covariances."
        ),
        choices={method.id: method.title for method in METHODS.values()},
    )
    samples: int | None = _setting(
        tr("Number of samples"),
        "integer",
        None,
        tr(
            "How many samples a correlation or covariance matrix came from. Bartlett's test and parallel "
            "analysis need it. By default, a row or column called N gives it."
        ),
        short_label=tr_as("how many", "Samples"),
        unset=tr("Not entered"),
        applies=lambda table, recipe: not recipe.has_rows,
        low=3,
        high=10**9,
        common=True,
    )
    scale: str = _setting(
        tr("Scaling"),
        "choice",
        "standardize",
        tr(
            "Standardise when the columns have different units; only centre when they share one, as spectra "
            "do."
        ),
        choices={
            "standardize": tr("Standardise"),
            "center": tr("Centre only"),
            "pareto": tr("Pareto"),
            "range": tr_as("a scaling", "Range"),
        },
        applies=lambda table, recipe: (
            recipe.scale != "standardize" or not recipe.roles.uses(table, Role.CATEGORY)
        ),
        common=True,
    )
    missing: str = _setting(
        tr("Missing values"),
        "choice",
        "iterative",
        tr("What is done about cells that hold no number."),
        choices={"iterative": tr("Estimate by PCA"), "mean": tr("Column mean"), "drop": tr("Drop the rows")},
        short_label=tr_as("short for missing values", "Missing"),
        applies=lambda table, recipe: recipe.has_rows,
        common=True,
    )
    components: int | None = _setting(
        tr_as("how many", "Components"),
        "integer",
        None,
        tr("How many components to keep."),
        low=1,
        common=True,
        refits=False,
    )
    variance: float | None = _setting(
        tr_as("a share of it", "Variance"),
        "number",
        None,
        tr("Keeps the fewest components that reach this share."),
        low=0.001,
        high=1,
        common=True,
        refits=False,
    )
    rotate: str = _setting(
        tr("Rotation"),
        "choice",
        "none",
        tr("Turns the kept components so that each variable loads mainly on one of them."),
        choices={
            "none": tr("None"),
            "varimax": tr("Varimax"),
            "promax": tr("Promax"),
            "oblimin": tr("Oblimin"),
        },
        common=True,
        refits=False,
    )
    pass_level: float = _setting(
        tr("Pass level"),
        "number",
        0.99,
        tr(
            "The share of good new samples that pass. It sets the limits of the verdicts and the control "
            "charts."
        ),
        applies=lambda table, recipe: len(recipe.supplementary) > 0,
        low=0.5,
        high=0.999999,
        common=True,
        refits=False,
    )
    promax_order: str = _setting(
        tr("Promax order"),
        "choice",
        "variance",
        tr("The order of promax's components. R and SPSS leave them in that of the varimax components."),
        choices={"variance": tr("By variance"), "varimax": tr("As in varimax")},
        applies=lambda table, recipe: recipe.rotate == "promax",
        refits=False,
    )
    convention: str = _setting(
        tr("Divisor"),
        "choice",
        "r",
        tr("What the standard deviation s and the covariance C divide by. R and SPSS divide by n − 1."),
        choices={
            "r": "n − 1",
            "population": "n",
            "sklearn": tr("n in s, n − 1 in C (scikit-learn)"),
            "spss": tr("SPSS: n − 1, scores by √λ"),
            "unit_scores": tr("n − 1, and scores by √λ"),
        },
    )
    keep: str = _setting(
        tr("Automatic rule"),
        "choice",
        "noise",
        tr("How the number of components is chosen when none is given. Kaiser's rule is SPSS's default."),
        choices={"noise": tr("Clear of the noise"), "kaiser": tr("Eigenvalues above 1")},
        short_label=tr("Auto rule"),
        applies=lambda table, recipe: not (recipe.components or recipe.variance),
        refits=False,
    )
    composite: str | None = _setting(
        tr("Composite score"),
        "choice",
        None,
        tr(
            "Ranks the rows by their scores on the kept components, each weighted by its share of the "
            "variance. Courses differ in which scores they take."
        ),
        choices={
            "raw_scores": tr("Component scores"),
            "unit_scores": tr("Factor scores"),
            "varimax_scores": tr("Varimax scores"),
        },
        short_label=tr("Ranking"),
        unset=tr("None"),
        refits=False,
    )
    non_detects: str = _setting(
        tr("Non-detects"),
        "choice",
        "half",
        tr("The value that stands for a cell such as <0.05, which is known to be low."),
        choices={
            "half": tr("Half the limit"),
            "limit": tr("The limit"),
            "zero": tr("Zero"),
            "missing": tr("Treat as missing"),
        },
        applies=lambda table, recipe: recipe.blanks == "absent" or _has_non_detects(table, recipe),
    )
    above_limit: str = _setting(
        tr("Above the limit"),
        "choice",
        "limit",
        tr("The value that stands for a cell such as >500: its limit, or else the column's maximum."),
        choices={"limit": tr("The limit"), "missing": tr("Treat as missing")},
        short_label=tr("Over range"),
        applies=_holds(CellKind.ABOVE),
    )
    nd: str | None = _setting(
        tr("n.d. means"),
        "choice",
        None,
        tr("What a cell such as n.d. says. By default it is a non-detect, and pcadesk asks if that matters."),
        choices={"non_detect": tr("Not detected"), "missing": tr("Not determined")},
        applies=_holds(CellKind.AMBIGUOUS),
    )
    blanks: str | None = _setting(
        tr("A blank means"),
        "choice",
        None,
        tr("What an empty cell says. By default it is missing, and pcadesk asks if blanks follow a group."),
        choices={"missing": tr("Not measured"), "absent": tr("Absent")},
        short_label=tr("Blank cells"),
        applies=lambda table, recipe: recipe.has_rows,
    )
    controls: str = _setting(
        tr("QCs and blanks"),
        "choice",
        "none",
        tr(
            "Where a pre-treatment learns from them, quality-control samples are projected, and blanks left "
            "out."
        ),
        choices={"none": tr("Outside the fit"), "qc": tr("Fit the QCs"), "all": tr("Fit both")},
        short_label=tr("QCs, blanks"),
        applies=lambda table, recipe: uses_controls(recipe),
    )
    undetected: str = _setting(
        tr("Undetected columns"),
        "choice",
        "leave_out",
        tr("What is done with a column that varies only by its detection limits."),
        choices={"leave_out": tr("Drop the column"), "keep": tr("Keep the column")},
        short_label=tr("Undetected"),
        applies=_has_non_detects,
    )
    picture_width: int | None = _setting(
        tr("Picture width"),
        "integer",
        None,
        tr("Where each row is a picture, the number of pixels in one line. By default, the values show it."),
        short_label=tr("Line length"),
        applies=lambda table, recipe: has_counted_columns(table),
        low=2,
        refits=False,
    )
    pixel_order: str | None = _setting(
        tr("Pixel order"),
        "choice",
        None,
        tr("Where each row is a picture, the order of its pixels. By default, MATLAB's go by columns."),
        choices={"lines": tr("Line by line"), "columns": tr("Column by column")},
        applies=lambda table, recipe: has_counted_columns(table) or named_grid(table) is not None,
        refits=False,
    )
    missing_rank: int | None = _setting(
        tr("Components for estimating"),
        "integer",
        None,
        tr("How many components estimate the missing values. By default, cross-validation chooses."),
        short_label=tr("Imputing PCs"),
        applies=lambda table, recipe: recipe.has_rows and recipe.missing == "iterative",
        low=1,
    )

    clusters: int | None = _setting(
        tr_as("how many", "Clusters"),
        "integer",
        None,
        tr("How many clusters Ward's tree is cut into. By default, the silhouette chooses."),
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

    @property
    def names(self) -> tuple[ComponentName, ...]:
        return self.orientation.names if self.orientation else ()

    def with_usual_answers(self) -> "Recipe":
        """With what n.d. and a blank mean by default, so that a fit stops at no question."""
        return replace(self, nd=self.nd or "non_detect", blanks=self.blanks or "missing")


SETTINGS: dict[str, Option] = {
    setting.name: replace(setting.metadata["option"], name=setting.name)
    for setting in fields(Recipe)
    if setting.metadata
}
