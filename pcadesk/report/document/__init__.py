"""A report before it gets a format: its outline, its passages and its tables, as one Document."""
