"""Describes what changed in the books and grades it. It shares no code with the builders or the poster."""
