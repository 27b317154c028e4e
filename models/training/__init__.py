"""Training the reader's adapter. Needs the `train` extra."""
