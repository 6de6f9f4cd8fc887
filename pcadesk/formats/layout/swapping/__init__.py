"""Turns a table whose samples are in columns. It starts at `features.py`."""
