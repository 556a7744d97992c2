"""One builder for each intent. Each module here lists its own in `BUILDERS`, by intent name."""
