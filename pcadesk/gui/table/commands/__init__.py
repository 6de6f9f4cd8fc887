"""What the commands and context menus of the grid do."""
