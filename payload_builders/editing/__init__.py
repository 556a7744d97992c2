"""Changes to records that are already in the books."""
