"""The one place where text becomes numbers."""
