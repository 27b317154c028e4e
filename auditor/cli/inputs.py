"""Files that hold one item a line: claims and labelled cases."""

from auditor.documents.limits import RefusalError
from auditor.documents.loading import decode, read_bytes
from auditor.errors import AuditError
from auditor.reports.saving import naming_file


def read_lines(name: str) -> dict[int, str]:
    """The lines that are not blank, by their numbers."""
    try:
        with naming_file(name):
            text = decode(read_bytes(name))
    except RefusalError as error:
        raise AuditError(f"{name}: {error}") from None
    if not text.strip():
        raise AuditError(f"{name}: the file is empty")
    return {number: line.strip() for number, line in enumerate(text.split("\n"), 1) if line.strip()}
