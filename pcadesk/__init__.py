"""Principal component analysis, from a spreadsheet to a plot."""
