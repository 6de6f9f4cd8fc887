"""A method applied to a table: the Fit, and the Basis with its signs and rotation."""
