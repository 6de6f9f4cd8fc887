"""Reads text files into a grid of cells."""
