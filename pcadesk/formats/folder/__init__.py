"""Folders and zip archives: files that are one sample each, or one table among other files."""
