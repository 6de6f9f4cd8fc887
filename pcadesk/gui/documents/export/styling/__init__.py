"""The pages of the figure dialog that set a style, limits and texts."""
