"""The command line. Modules other than `main` and `arguments` load only when their command runs."""
