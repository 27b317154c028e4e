"""Reading with a general chat model: a top-down parser whose every decision is a constrained question."""
