"""Matrices read in blocks, and their eigen-decomposition."""
