"""What is read from a Result: tables, sentences and the worked steps."""
