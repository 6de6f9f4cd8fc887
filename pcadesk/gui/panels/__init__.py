"""The panels of the window. Each follows the Session, and knows no other panel."""
