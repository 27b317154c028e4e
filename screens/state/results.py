"""The latest check, indexed for the panes, and how it differs from the one before."""

from collections import defaultdict
from collections.abc import Iterable

from auditor.documents import Sentence
from auditor.reports.wording import KIND_TITLES, VERDICT_TITLES, counted
from auditor.results import Answer, Finding, Report

MOST_NAMED = 3


def short_place(sentence: Sentence) -> str:
    if sentence.label:
        return sentence.label
    if sentence.page is not None:
        return f"page {sentence.page}"
    return f"line {sentence.line}" if sentence.line else "your fact"


class Results:
    def __init__(self, report: Report | None = None, answers: dict[str, Answer] | None = None) -> None:
        self.report = report
        self.answers = answers or {}
        self.findings = report.findings if report else ()
        self._by_id = {read.sentence.id: read.sentence for read in report.sentences} if report else {}
        self._findings_of: defaultdict[Sentence, list[Finding]] = defaultdict(list)
        for finding in self.findings:
            for sentence in self.cited(finding.sentences):
                self._findings_of[sentence].append(finding)

    def cited(self, ids: Iterable[str]) -> list[Sentence]:
        # An answer may be one edit newer than the report; the next check replaces both.
        return [self._by_id[id] for id in ids if id in self._by_id]

    def findings_of(self, sentence: Sentence) -> list[Finding]:
        return self._findings_of.get(sentence, [])

    def title(self, finding: Finding) -> str:
        places = [short_place(sentence) for sentence in self.cited(finding.sentences)]
        return f"{KIND_TITLES[finding.kind]}: {' and '.join(filter(None, [', '.join(places[:-1]), *places[-1:]]))}"

    def changes_since(self, before: Results) -> str:
        changes = [before._not_in(self, "Gone"), self._not_in(before, "New")]
        for claim, answer in self.answers.items():
            if claim in before.answers and before.answers[claim].verdict != answer.verdict:
                changes.append(f"“{claim}” is now: {VERDICT_TITLES[answer.verdict].lower()}.")
        return " ".join(filter(None, changes)) or "No finding came or went."

    def _not_in(self, other: Results, caption: str) -> str:
        known = {(finding.id, finding.kind) for finding in other.findings}
        titles = [self.title(finding) for finding in self.findings if (finding.id, finding.kind) not in known]
        if len(titles) > MOST_NAMED:
            titles[MOST_NAMED:] = [counted(len(titles) - MOST_NAMED, "other")]
        return f"{caption} – {'; '.join(titles)}." if titles else ""
