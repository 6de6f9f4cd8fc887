"""The old home of these names, until their importers have moved."""

from pcadesk.statistics.cross_validation import CrossValidation, cross_validate
from pcadesk.statistics.parallel_analysis import Parallel, simulate

__all__ = ["CrossValidation", "Parallel", "cross_validate", "simulate"]
