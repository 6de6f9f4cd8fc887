"""Draws Figures and text on paper, through matplotlib. Import it late: matplotlib is slow to load."""
