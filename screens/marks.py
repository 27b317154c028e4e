"""Status marks. Each has its own sign and name, so colour is never needed."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from auditor.reports.wording import STATUS_TITLES, VERDICT_TITLES, is_dismissed
from auditor.results import Finding, ReadSentence, Verdict

type Tone = Literal["success", "warning", "error", "muted"]
EDITED = "*"


class Mark(NamedTuple):
    sign: str
    title: str
    tone: Tone

    @property
    def style(self) -> str:
        return f"$text-{self.tone}"


IN_CONFLICT = Mark("✗", "In conflict", "error")
IN_FINDING = Mark("!", "In another finding", "warning")
NEEDS_REVIEW = Mark("?", "Needs review", "warning")
CHECKED = Mark("✓", STATUS_TITLES["checked"], "success")
REVIEWED = Mark("=", "Reviewed by you", "success")
NO_RULE = Mark("–", STATUS_TITLES["no-rule"], "muted")
WAITING = Mark("…", "Not read yet", "muted")
SENTENCE_MARKS = (IN_CONFLICT, IN_FINDING, NEEDS_REVIEW, CHECKED, REVIEWED, NO_RULE, WAITING)

VERDICT_MARKS: Mapping[Verdict, Mark] = {
    "entailed": Mark("✓", VERDICT_TITLES["entailed"], "success"),
    "contradicted": Mark("✗", VERDICT_TITLES["contradicted"], "error"),
    "undetermined": Mark("–", VERDICT_TITLES["undetermined"], "muted"),
    "conflicting": Mark("!", VERDICT_TITLES["conflicting"], "warning"),
    "unchecked": Mark("?", VERDICT_TITLES["unchecked"], "warning"),
}


def finding_mark(finding: Finding) -> Mark:
    return Mark("–", "Dismissed", "muted") if is_dismissed(finding) else _open_mark([finding])


def sentence_mark(read: ReadSentence | None, findings: list[Finding]) -> Mark:
    if read is None:
        return WAITING
    if standing := [finding for finding in findings if not is_dismissed(finding)]:
        return _open_mark(standing)
    if read.needs_review:
        return NEEDS_REVIEW
    if read.reviewed:
        return REVIEWED
    return NO_RULE if read.meaning.status == "no-rule" else CHECKED


def _open_mark(findings: list[Finding]) -> Mark:
    return IN_CONFLICT if any(finding.is_open_conflict for finding in findings) else IN_FINDING
