"""Writes a report whole or not at all, and never over what was audited."""

from collections.abc import Iterable
from pathlib import Path

from auditor.documents.refusals import naming_file
from auditor.errors import AuditError
from auditor.work.file import SUFFIX
from models.files import write_whole


def require_writable(path: Path, inputs: Iterable[str | Path]) -> None:
    """Cheap enough to call before the work starts."""
    if path.name.endswith(SUFFIX):
        raise AuditError(f"{path}: this name is for saved work; choose another for the output")
    with naming_file(path):
        if not path.resolve().parent.is_dir():
            raise AuditError(f"{path}: no such folder")
        if path.exists() and not path.is_file():
            raise AuditError(f"{path}: not an ordinary file")
        if path.exists() and any(Path(one).exists() and path.samefile(one) for one in inputs):
            raise AuditError(f"{path}: this is an input file; choose another name for the output")


def save(path: Path, text: str, inputs: Iterable[str | Path]) -> None:
    require_writable(path, inputs)
    with naming_file(path):
        write_whole(path, encoded(text))


def encoded(text: str) -> bytes:
    """A file's name may hold bytes that are not text."""
    return text.encode("utf-8", "backslashreplace")
