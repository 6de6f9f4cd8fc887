"""Plots that show pictures."""
