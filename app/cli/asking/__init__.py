"""A conversation with a running service, from a terminal."""
