"""Plots, each a function from a Result to a Figure."""
