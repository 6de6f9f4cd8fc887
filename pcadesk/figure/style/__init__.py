"""The user's style and texts, each a pure step from a Figure to a Figure."""
