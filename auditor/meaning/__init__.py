"""From a reading to logic: clauses, then rules and first-order formulas."""
