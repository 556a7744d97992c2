"""A module for each source of entries."""
