"""A reading: a sentence with tags between its words. See docs/notation.md."""
