"""How far each row lies, its limits, and which rows are outliers."""
