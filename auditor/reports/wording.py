"""The words for results, shared by every report and the app. All of it is plain text, never markup."""

from collections.abc import Mapping

from auditor.documents.document import Sentence
from auditor.results import Certainty, Finding, Kind, Link, Report, Status, Verdict
from auditor.revisions import Revision, unpack

KIND_TITLES: Mapping[Kind, str] = {
    "conflict": "Conflict",
    "precedence": "Precedence not stated",
    "redundant": "Redundant rule",
    "missing-clause": "Missing clause",
}
STATUS_TITLES: Mapping[Status, str] = {
    "checked": "Checked",
    "partial": "Partly checked",
    "no-rule": "No rule",
    "unread": "Not understood",
}
VERDICT_TITLES: Mapping[Verdict, str] = {
    "entailed": "Follows from the text",
    "contradicted": "Contradicted by the text",
    "undetermined": "The text does not say",
    "conflicting": "The text says both",
    "unchecked": "Could not be checked",
}
CERTAINTY_TITLES: Mapping[Certainty, str] = {
    "proved": "proved from the readings",
    "probable": "rests on assumed wording",
}
SATISFIABILITY: Mapping[bool | None, str] = {
    True: "The sentences that were read can all be true at once. Rules can still conflict when a case arises.",
    False: "The sentences that were read cannot all be true, whatever the case.",
    None: "The solver could not tell whether the sentences that were read can all be true at once.",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def headline(result: Report | Revision) -> str:
    """What was found, and always beside it how much was checked."""
    report, revision = unpack(result)
    if revision:
        changes = f"{len(revision.before.findings)} no longer found; {revision.remaining} still open"
        found = f"{counted(len(report.conflicts), 'new conflict')}; {changes}"
    elif report.conflicts:
        found = counted(len(report.conflicts), "conflict")
    else:
        found = "No open conflict found" if _dismissed(report) else "No conflict found"
    return f"{found}; {extent(report)}"


def extent(report: Report) -> str:
    coverage = report.coverage
    rules = coverage.total() - coverage["no-rule"]
    parts = [f"{coverage['checked']} of {counted(rules, 'rule')} checked" if rules else "no rule found to check"]
    if coverage["partial"]:
        parts.append(f"{coverage['partial']} partly checked")
    if coverage["unread"]:
        parts.append(f"{coverage['unread']} not understood")
    if report.undecided:
        parts.append(f"{counted(len(report.undecided), 'check')} gave up")
    if dismissed := _dismissed(report):
        parts.append(f"{counted(dismissed, 'conflict')} dismissed")
    return "; ".join(parts)


def place(sentence: Sentence) -> str:
    """`policy.txt:12, clause 3.1`. A page stands in for the line where the file has pages."""
    if sentence.page is not None:
        where = f"{sentence.document}, page {sentence.page}"
    else:
        where = f"{sentence.document}:{sentence.line}" if sentence.line else sentence.document
    return f"{where}, clause {sentence.label}" if sentence.label else where


def quotation(sentence: Sentence) -> str:
    """The document's own words. A list item follows the lead-in that gives it its force."""
    return f"{sentence.lead_in.rstrip(':')}: … {sentence.own_text}" if sentence.lead_in else sentence.own_text


def link_caption(link: Link) -> str:
    return "You accepted" if link.source == "user" else "Assumes"


def decision(finding: Finding) -> str:
    return ": ".join(filter(None, (finding.decision.state, finding.decision.reason))) if finding.decision else ""


def is_dismissed(finding: Finding) -> bool:
    return finding.decision is not None and finding.decision.state == "dismissed"


def _dismissed(report: Report) -> int:
    return sum(finding.kind == "conflict" for finding in report.findings) - len(report.conflicts)
