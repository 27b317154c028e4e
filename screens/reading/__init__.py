"""Showing and editing the reading of a sentence or claim."""
