"""Words as data: what each language calls the things that the scanner marks."""
