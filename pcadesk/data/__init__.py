"""Tables, their edits, text as numbers, and column roles."""
