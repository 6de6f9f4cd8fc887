"""The sidebar: settings, notices and the list of columns."""
