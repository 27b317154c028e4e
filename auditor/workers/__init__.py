"""llama.cpp and Z3 can abort a process, so each runs in one of its own."""
