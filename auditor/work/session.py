"""Changes to an open audit: each is saved as it happens, and can be undone."""

from collections.abc import Callable
from typing import NamedTuple

from auditor.audit import Audit
from auditor.errors import AuditError
from auditor.guidance import Guidance
from auditor.work.merging import merged

type Change = Callable[[Guidance], object]


class _Step(NamedTuple):
    description: str
    before: Guidance
    after: Guidance


class Session:
    """Replaces `audit.guidance` and never alters it, so a check on another thread sees one version throughout."""

    def __init__(self, audit: Audit) -> None:
        self._audit = audit
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self.warning = "" if audit.work_file else "Work on standard input is not saved. Open a file to keep it."
        self.unsaved = False
        self.took_in_other_work = False
        """Whether the last save found changes from another running copy."""

    def apply(self, description: str, change: Change) -> bool:
        """False if it changed nothing."""
        before = self._audit.guidance
        change(after := before.copy())
        if after == before:
            return False
        self._done.append(_Step(description, before, after))
        self._undone.clear()
        self._adopt(after)
        return True

    def undo(self) -> str | None:
        """The description of what was undone, if anything."""
        return self._reverse(self._done, self._undone)

    def redo(self) -> str | None:
        return self._reverse(self._undone, self._done)

    def save(self) -> None:
        self._adopt(self._audit.guidance)

    def _reverse(self, source: list[_Step], target: list[_Step]) -> str | None:
        if not source:
            return None
        description, before, after = source.pop()
        target.append(_Step(description, after, before))
        current = self._audit.guidance
        # Only this step is reversed: what another copy added since then stays.
        self._adopt(before if current == after else merged(after, before, current))
        return description

    def _adopt(self, work: Guidance) -> None:
        saved, self.unsaved = work, True
        if self._audit.work_file:
            try:
                saved, self.warning = self._audit.work_file.save(work)
                self.unsaved = False
            except AuditError as error:
                self.warning = f"NOT SAVED: {error}. Your work is still here, and the next change tries again."
        self.took_in_other_work = saved != work
        self._audit.guidance = saved
