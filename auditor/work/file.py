"""The file beside the document, and the spare copy that takes changes when that one cannot."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_state_path

from auditor.errors import AuditError
from auditor.guidance import Guidance
from auditor.work.format import FormatError, from_json, to_json
from auditor.work.merging import merged
from models.files import write_whole

SUFFIX = ".nl-audit.json"
LOCK_SECONDS = 5


class Saved(NamedTuple):
    work: Guidance
    """With whatever another running copy has saved meanwhile."""
    warning: str


class WorkFile:
    def __init__(self, document: Path) -> None:
        self.path = document.with_name(document.name + SUFFIX)
        digest = hashlib.sha256(os.fsencode(self.path.resolve())).hexdigest()[:16]
        self.spare = user_state_path("nl-audit", appauthor=False) / "work" / f"{digest}{SUFFIX}"
        self._last_seen = Guidance()
        self._last_beside = Guidance()

    def load(self) -> Guidance:
        """Writes nothing."""
        self._last_seen = self._on_disk(self._read_beside())
        return self._last_seen.copy()

    def save(self, work: Guidance) -> Saved:
        """Raises AuditError only if the work could be written nowhere."""
        from filelock import FileLock

        try:
            self.spare.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.spare.with_suffix(".lock"), timeout=LOCK_SECONDS):
                return self._save(work)
        except OSError as error:
            raise AuditError(f"{error.filename or self.spare}: {error.strerror or 'locked by another copy'}") from None

    def _save(self, work: Guidance) -> Saved:
        beside, problem = None, ""
        try:
            beside = self._read_beside()
        except AuditError as error:
            problem = str(error)
        work = merged(self._last_seen, work, self._on_disk(beside))
        # Writing what is already there would have two running copies wake each other for ever.
        if not problem and work != (beside or Guidance()):
            try:
                _write(self.path, to_json(work))
                self._last_beside = work.copy()
            except OSError as error:
                problem = f"{self.path.name} cannot be written: {error.strerror}"
        if problem:
            _write(self.spare, {"work": to_json(work), "based_on": to_json(self._last_beside)})
        else:
            self.spare.unlink(missing_ok=True)
        self._last_seen = work.copy()
        return Saved(work, problem and f"{problem}. Your work is saved in {self.spare} instead.")

    def _read_beside(self) -> Guidance | None:
        if not self.path.exists():
            return None
        self._last_beside = _parsed(self.path, _read(self.path))
        return self._last_beside

    def _on_disk(self, beside: Guidance | None) -> Guidance:
        """A file that has vanished or broken takes nothing away."""
        if not self.spare.exists():
            return beside or self._last_seen
        spare = _read(self.spare)
        base, work = (_parsed(self.spare, isinstance(spare, dict) and spare.get(key)) for key in ("based_on", "work"))
        return merged(base, work, beside or base)


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise AuditError(f"{path}: the saved work cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise AuditError(f"{path}: the saved work is damaged{line}; mend the file or move it away") from None


def _parsed(path: Path, value: object) -> Guidance:
    try:
        return from_json(value)
    except FormatError as error:
        raise AuditError(f"{path}: the saved work {error}") from None


def _write(path: Path, value: object) -> None:
    write_whole(path, (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace"))
