"""Answers to questions about the books, as a sentence and its tables."""
