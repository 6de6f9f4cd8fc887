"""A table in long form has one value to a row. Reading it starts at `spreading.py`."""
