"""One file for each format of the report. All take the same Document."""
