"""Finds the table in a grid of cells."""
