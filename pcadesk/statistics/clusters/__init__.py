"""Ward's clusters of points, and how well they stand apart."""
