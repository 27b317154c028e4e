"""Saved work whose sentence or finding is gone. It stays in the file, and applies again if they come back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from auditor.audit import Audit
from auditor.guidance import Guidance
from auditor.results import Report
from auditor.work.changes import decide, set_reading
from auditor.work.cuts import apply_cuts
from auditor.work.session import Change


@dataclass(frozen=True)
class Detached:
    kind: str
    about: str
    said: str
    discard: Change = field(compare=False)
    reading: str | None = None


def detached_work(audit: Audit, report: Report | None) -> Iterator[Detached]:
    """Decisions are listed only against a report, which should cover every sentence."""
    work = audit.guidance
    present = {sentence.text for sentence in audit.with_facts()} | work.claims.keys()
    for text, reading in work.readings.items():
        if text not in present:
            yield Detached("Your reading", text, reading, partial(set_reading, text=text, reading=None), reading)
    for text in sorted(work.reviewed - present):
        yield Detached("Reviewed", text, "", partial(_remove, "reviewed", text))
    for pair in sorted(work.overrides):
        if not present.issuperset(pair):
            yield Detached("Override", pair[0], f"overrides: {pair[1]}", partial(_remove, "overrides", pair))
    for cut in apply_cuts(audit.uncut_sentences, work.cuts, audit.documents).unused:
        kind = "Split" if len(cut.after) > len(cut.before) else "Merge"
        yield Detached(kind, " | ".join(cut.before), " | ".join(cut.after), partial(_remove, "cuts", cut))
    found = {finding.id for finding in report.findings} if report else work.decisions.keys()
    for id, decision in work.decisions.items():
        if id not in found:
            about = " / ".join(work.decided_on.get(id, (id,)))
            forget = partial(decide, finding=id, decision=None)
            yield Detached(f"Finding {decision.state}", about, decision.reason, forget)
    for entry in work.superseded:
        yield Detached("From another copy", *entry, partial(_remove, "superseded", entry))


def _remove(section: str, entry: object, work: Guidance) -> None:
    getattr(work, section).remove(entry)
