"""Columns that are calculated from others."""
