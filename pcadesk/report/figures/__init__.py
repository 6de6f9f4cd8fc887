"""Figures from what a project or a command says of them."""
