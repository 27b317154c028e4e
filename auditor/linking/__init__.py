"""Relating the wording of two rules. A link is an assumption that the solver tracks, never a verdict."""
