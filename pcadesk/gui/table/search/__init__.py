"""The bars above the grid that find, replace and filter."""
