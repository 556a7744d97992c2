"""Finds amounts, dates and periods in text. Where words could mean two values, it gives neither."""
