"""Measures each stated error rate on tables whose truth is known. Run `python -m tests.simulations`."""
