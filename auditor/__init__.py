"""Documents, reading, compiling, linking, checking, reports and the command line."""
