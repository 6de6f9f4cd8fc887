"""Columns of categories, which enter the fit as one indicator for each level."""
