"""Reads a scanned message with no model: finds the cheapest ways to use every word under each intent."""
