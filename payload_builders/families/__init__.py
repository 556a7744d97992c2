"""One builder for each intent. Each module under here lists its own in `BUILDERS`, by intent name."""
