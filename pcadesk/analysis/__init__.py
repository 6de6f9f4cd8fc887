"""The calculation: a Table and a Recipe give a Result."""
