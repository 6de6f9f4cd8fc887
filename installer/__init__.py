"""Builds the installers, and checks what was built."""
