"""Bank and card statements: reading them, proving the books against them, and booking what the books lack."""
