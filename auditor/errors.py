import traceback
from pathlib import Path

from models.errors import ModelError


class AuditError(Exception):
    """The audit cannot go on. The message is one line for the user, and names the cause."""


class Cancelled(AuditError):
    def __init__(self) -> None:
        super().__init__("cancelled")


def describe_failure(error: BaseException) -> str:
    """One line. An unforeseen error's own message may quote the document, so only its place is given."""
    if isinstance(error, AuditError | ModelError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"internal error: {type(error).__name__} at {places}"
