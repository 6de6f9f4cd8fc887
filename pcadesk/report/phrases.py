"""The counts that the compression panel shows."""

from pcadesk.base.phrases import components

__all__ = ["components"]
