"""Where the texts inside a plot go."""
