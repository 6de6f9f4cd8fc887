"""Data on their way in and out: opening, importing, saving and exporting."""
