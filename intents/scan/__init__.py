"""Marks everything in a message that could be a value, a cue or a name. Readings may overlap."""
