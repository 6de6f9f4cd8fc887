"""What each convention divides by."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Convention:
    sd_ddof: int  # the standard deviation divides by n less this
    covariance_ddof: int  # and the covariance by n less this
    unit_scores: bool = False  # scores have variance 1, and not the eigenvalue


CONVENTIONS = {
    "r": Convention(1, 1),
    "population": Convention(0, 0),
    "sklearn": Convention(0, 1),
    "spss": Convention(1, 1, unit_scores=True),
}
