"""Dialogs. Each opens without blocking, and answers through a callback."""
