"""The Kaiser-Meyer-Olkin measure and Bartlett's test of sphericity, in numbers and in words."""

from dataclasses import dataclass

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.progress import Progress, silent
from pcadesk.linalg.decompose import decompose
from pcadesk.methods.fit import Fit

_GRADES = {0.9: "excellent", 0.8: "good", 0.7: "fair", 0.6: "mediocre", 0.5: "poor", 0.0: "too low"}


@dataclass(frozen=True, eq=False)
class Adequacy:
    """Where the statistics do not exist they are NaN, and `reason` says why."""

    kmo_per_variable: Floats
    kmo: float = np.nan
    bartlett_chi2: float = np.nan
    bartlett_df: int = 0
    bartlett_p: float = np.nan
    reason: str = ""

    @property
    def sentences(self) -> list[str]:
        return [self.reason] if self.reason else [self._about_kmo(), self._about_bartlett()]

    def __str__(self) -> str:
        return " ".join(self.sentences)

    def _about_kmo(self) -> str:
        kmo = round(self.kmo, 2)
        grade = next(word for least, word in _GRADES.items() if kmo >= least)
        meaning = (
            "the variables share enough of their variation for a few components to sum them up"
            if kmo >= 0.6
            else "the variables go together in pairs more than as groups, so components may be hard to read"
        )
        return f"The Kaiser-Meyer-Olkin measure is {kmo:.2f}, which is {grade}: {meaning}."

    def _about_bartlett(self) -> str:
        chance = "p < 0.001" if self.bartlett_p < 0.001 else f"p = {self.bartlett_p:.3f}"
        finding = (
            "that the variables are more correlated than chance would make them"
            if self.bartlett_p < 0.05
            else "no more correlation than chance would give, so the components may be noise"
        )
        numbers = f"χ² = {self.bartlett_chi2:,.1f}, df = {self.bartlett_df:,}, {chance}"
        return f"Bartlett's test ({numbers}) finds {finding}."


def adequacy_of(fit: Fit, progress: Progress = silent) -> Adequacy:
    from scipy.special import chdtrc

    varying = np.flatnonzero(fit.decomposition.lengths[fit.kept])
    rows, width, each = fit.decomposition.count, len(varying), np.full(len(fit.kept), np.nan)
    if width < 2 or rows <= width:
        needs = "at least two variables" if width < 2 else "more rows than variables"
        return Adequacy(each, reason=f"KMO and Bartlett's test need {needs}.")
    decomposition = decompose(fit.matrix.select(varying), fit.fitted, "standardize", progress=progress)
    if decomposition.rank < width:
        return Adequacy(
            each, reason="KMO and Bartlett's test do not exist: some variables follow exactly from others."
        )
    values, vectors = decomposition.squares / (rows - 1), decomposition.vectors(width, silent)
    plain, partial = (_off_diagonal_squares(vectors * values**power) for power in (0.5, -0.5))
    both = np.maximum(plain + partial, np.finfo(float).tiny)
    each[varying] = plain / both
    chi2 = max(-(rows - 1 - (2 * width + 5) / 6) * float(np.log(values).sum()), 0.0)
    df = width * (width - 1) // 2
    return Adequacy(each, float(plain.sum() / both.sum()), chi2, df, float(chdtrc(df, chi2)))


def _off_diagonal_squares(root: Floats) -> Floats:
    """The column sums of squares of root × root', rescaled to a unit diagonal, without that diagonal."""
    root = root / np.linalg.norm(root, axis=1, keepdims=True)
    products = np.dot(root, root.T)
    np.fill_diagonal(products, 0)
    return (products**2).sum(axis=0)
