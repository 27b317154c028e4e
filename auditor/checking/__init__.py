"""The questions put to Z3: conflicts, claims and satisfiability."""
