"""Why a file cannot be used, in one line that names it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from auditor.errors import AuditError


class RefusalError(Exception):
    """Why a file is not read. `naming_file` adds the file's name."""


@contextmanager
def naming_file(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AuditError(f"{path}: {(error.strerror or 'cannot be used').lower()}") from None
    except RefusalError as error:
        raise AuditError(f"{path}: {error}") from None
