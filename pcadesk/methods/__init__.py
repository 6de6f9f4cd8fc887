"""The ways to find components in prepared numbers, and what they all give back."""
