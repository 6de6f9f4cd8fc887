"""The Project, the changes that users make to it, and its file."""
