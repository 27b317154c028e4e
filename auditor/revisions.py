"""Which conflicts a revision brought in, and which it resolved."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches

from auditor.results import Report

REWORDING_SIMILARITY = 0.7


@dataclass(frozen=True)
class Revision:
    before: Report
    """The old version, whose findings are the conflicts that are no longer found."""
    after: Report
    """The new version, whose findings are the conflicts that it brought in."""
    remaining: int
    """How many open conflicts both versions have."""


def compare(old: Report, new: Report) -> Revision:
    """A conflict remains if its sentences, moved or lightly reworded, still conflict."""
    old_texts, new_texts = ({read.sentence.text for read in report.sentences} for report in (old, new))
    added = sorted(new_texts - old_texts)

    def successor(text: str) -> str:
        reworded = [] if text in new_texts else get_close_matches(text, added, 1, REWORDING_SIMILARITY)
        return reworded[0] if reworded else text

    old_conflicts, new_conflicts = _conflicts(old, successor), _conflicts(new, str)
    after = _without(new, new_conflicts, set(old_conflicts.values()))
    before = _without(old, old_conflicts, set(new_conflicts.values()))
    return Revision(before, after, len(new.conflicts) - len(after.conflicts))


def unpack(result: Report | Revision) -> tuple[Report, Revision | None]:
    """The report on the current version, and the revision if there is one."""
    return (result.after, result) if isinstance(result, Revision) else (result, None)


def _conflicts(report: Report, current_text: Callable[[str], str]) -> dict[str, frozenset[str]]:
    texts = {read.sentence.id: read.sentence.text for read in report.sentences}
    return {
        finding.id: frozenset(current_text(texts[cited]) for cited in finding.sentences)
        for finding in report.findings
        if finding.kind == "conflict"
    }


def _without(report: Report, conflicts: dict[str, frozenset[str]], shared: set[frozenset[str]]) -> Report:
    changed = {finding_id for finding_id, texts in conflicts.items() if texts not in shared}
    return replace(report, findings=tuple(finding for finding in report.findings if finding.id in changed))
