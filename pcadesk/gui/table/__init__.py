"""The data table: an editable grid, linked to the selection."""
