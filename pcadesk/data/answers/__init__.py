"""Answers in words, such as “Strongly agree”, and the scores that stand for them."""
