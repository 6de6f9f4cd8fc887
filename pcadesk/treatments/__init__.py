"""Pre-treatments: each is learned on the active rows and replayed on all others."""
