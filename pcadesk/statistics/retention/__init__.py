"""How many components to keep."""
