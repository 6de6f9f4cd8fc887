"""The search over commands, plots, tables and settings."""
