"""Edits: each takes a Table and gives a new one that shares whatever it did not touch."""
