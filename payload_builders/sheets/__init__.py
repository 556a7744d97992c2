"""Rows of a sheet or a file, on their way to the builders that typed requests use."""
