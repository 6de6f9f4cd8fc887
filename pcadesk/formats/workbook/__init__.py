"""Reads workbooks into a grid of cells."""
