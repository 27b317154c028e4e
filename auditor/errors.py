class AuditError(Exception):
    """The audit cannot go on. The message is one line for the user, and names the cause."""
