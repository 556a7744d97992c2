"""What the service keeps. Each module reads and writes a few tables inside the caller's transaction."""
