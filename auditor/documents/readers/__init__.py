"""One reader a format. Each gives the lines of a file in reading order."""
