"""Sums graded runs up, and writes them as JSON, JUnit, HTML and a table for the terminal."""
