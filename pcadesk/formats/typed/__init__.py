"""Formats that store each column with its type, and so have no layout to find."""
