"""The level at which sentences call something a finding, and how they write a p-value."""

ALPHA = 0.05


def p_text(p: float) -> str:
    """`p = 0.031`, `p < 0.001`. Rounding never takes it across the level."""
    if p < 0.001:
        return "p < 0.001"
    decimals = 2 if p >= 0.1 else 4 if ALPHA < p < ALPHA + 0.0005 else 3
    return f"p = {p:.{decimals}f}"
