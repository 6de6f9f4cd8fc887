"""Columns that are computed from others, or that say how well another is known."""
