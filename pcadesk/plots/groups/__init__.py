"""Plots of clusters, and the tests that can stand on the scores plot."""
