"""Helps with a half-typed request: what it lacks, and which names could come next."""
