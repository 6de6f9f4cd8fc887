"""Whether known groups differ, and whether the rows form clusters."""
