"""Files that hold one item a line: claims and labelled cases."""

from auditor.documents.loading import decode, read_bytes
from auditor.documents.refusals import naming_file
from auditor.errors import AuditError


def read_lines(name: str) -> dict[int, str]:
    """The lines that are not blank, by their numbers."""
    with naming_file(name):
        text = decode(read_bytes(name))
    if not text.strip():
        raise AuditError(f"{name}: the file is empty")
    return {number: line.strip() for number, line in enumerate(text.split("\n"), 1) if line.strip()}
