from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.results import Report


class Exit(IntEnum):
    OK = 0
    CONFLICTS = 1
    FAILED = 2
    INCOMPLETE = 3
    """No conflict was found, but something was not understood or a check gave up."""
    INTERRUPTED = 130
    BROKEN_PIPE = 141


def exit_for(report: Report) -> Exit:
    if report.conflicts:
        return Exit.CONFLICTS
    return Exit.OK if report.complete else Exit.INCOMPLETE
