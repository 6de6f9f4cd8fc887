"""What a table's names and values suggest: roles, spectral axes and totals."""
