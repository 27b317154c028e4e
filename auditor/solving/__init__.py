"""Questions to Z3."""
