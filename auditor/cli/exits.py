from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    CONFLICTS = 1
    FAILED = 2
    INCOMPLETE = 3
    """No conflict was found, but something was not understood or a check gave up."""
    INTERRUPTED = 130
    BROKEN_PIPE = 141
