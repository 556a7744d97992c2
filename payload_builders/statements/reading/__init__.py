"""Reads a statement from text, cells or placed words. What a file leaves open is asked, never guessed."""
