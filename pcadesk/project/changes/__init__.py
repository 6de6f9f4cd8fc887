"""The changes that users make. Each takes a Project and gives another."""
