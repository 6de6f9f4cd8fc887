"""The pipeline from a table's cells to complete, treated numbers."""
