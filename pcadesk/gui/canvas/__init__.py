"""Draws a Figure on the screen with pyqtgraph, and turns the pointer's gestures into signals."""
