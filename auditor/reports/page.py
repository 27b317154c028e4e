"""What a report for people says, in order. The terminal, Markdown and HTML only lay it out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from auditor.reports import wording
from auditor.results import Answer, Finding, Link, Meaning, ReadSentence, Report, Status, Verdict
from auditor.revisions import Revision, unpack

type Tone = Literal["bad", "warning", "good", "plain"]

_VERDICT_TONES: Mapping[Verdict, Tone] = {
    "entailed": "good",
    "contradicted": "bad",
    "undetermined": "plain",
    "conflicting": "bad",
    "unchecked": "warning",
}
_LIMITS = (
    "Results hold for the sentences as they were read. Compare each reading with its quotation: "
    "a misread sentence can hide a conflict or raise a false one."
)


class Detail(NamedTuple):
    label: str
    text: str


class Quote(NamedTuple):
    place: str
    text: str
    details: Sequence[Detail]


@dataclass(frozen=True)
class Entry:
    title: str
    tone: Tone
    remark: str = ""
    summary: str = ""
    quotes: Sequence[Quote] = ()
    details: Sequence[Detail] = ()


@dataclass(frozen=True)
class Section:
    title: str
    note: str = ""
    entries: Sequence[Entry] = ()
    quotes: Sequence[Quote] = ()
    is_appendix: bool = False

    @property
    def size(self) -> int:
        return len(self.entries) + len(self.quotes)


@dataclass(frozen=True)
class Page:
    title: str
    headline: str
    tone: Tone
    coverage: Sequence[tuple[Status, str, int]]
    notes: Sequence[str]
    sections: Sequence[Section]
    record: Sequence[Detail]


def report_page(result: Report | Revision) -> Page:
    report, revision = unpack(result)
    return Page(
        title=f"Audit of {', '.join(report.documents)}",
        headline=wording.headline(result),
        tone="bad" if report.conflicts else "plain" if report.complete else "warning",
        coverage=[(status, title, report.coverage[status]) for status, title in wording.STATUS_TITLES.items()],
        notes=_notes(report),
        sections=[section for section in _finding_sections(report, revision) + _ledger(report) if section.size],
        record=[
            *(Detail(name, f"SHA-256 {digest}") for name, digest in report.documents.items()),
            *(
                Detail(f"{name} (old version)", f"SHA-256 {digest}")
                for name, digest in (revision.before.documents.items() if revision else ())
            ),
            *(Detail(*setting) for setting in report.settings.items()),
        ],
    )


def answer_entry(answer: Answer, sentences: Mapping[str, ReadSentence]) -> Entry:
    cited = {"For": answer.supporting, "Against": answer.opposing, "Nearest": answer.nearest}
    return Entry(
        title=wording.VERDICT_TITLES[answer.verdict],
        tone=_VERDICT_TONES[answer.verdict],
        remark=wording.CERTAINTY_TITLES[answer.certainty] if answer.sentences else "",
        summary=answer.claim,
        quotes=[_quote(sentences[one], f"{role}: ") for role, ids in cited.items() for one in ids],
        details=[*meaning_details(answer.meaning, "Claim read as"), *_assumptions(answer.links)],
    )


def meaning_details(meaning: Meaning, label: str = "Read as") -> list[Detail]:
    return _filled(
        Detail(label, "" if meaning.status in ("no-rule", "unread") else meaning.english),
        Detail("Words not used", ", ".join(f"“{words}”" for words in meaning.set_aside)),
        *(Detail("Doubt", doubt) for doubt in meaning.doubts),
    )


def _notes(report: Report) -> list[str]:
    doubtful = sum(read.needs_review for read in report.sentences)
    review = f" Marked for review: {wording.counted(doubtful, 'sentence')}." if doubtful else ""
    return [wording.SATISFIABILITY[report.satisfiable], _LIMITS + review]


def _finding_sections(report: Report, revision: Revision | None) -> list[Section]:
    others = [
        finding for finding in report.findings if finding.kind != "conflict" and not wording.is_dismissed(finding)
    ]
    sentences = by_id(report.sentences)
    undecided = [
        Entry("No answer", "warning", quotes=[_quote(sentences[one]) for one in ids]) for ids in report.undecided
    ]
    return [
        Section("New conflicts" if revision else "Conflicts", entries=_entries(report.conflicts, report, "bad")),
        Section(
            "Conflicts no longer found",
            "Quoted from the old version.",
            _entries(revision.before.findings, revision.before, "good") if revision else (),
        ),
        Section("Other findings", entries=_entries(others, report, "warning")),
        Section("Dismissed", entries=_entries(filter(wording.is_dismissed, report.findings), report, "plain")),
        Section("Checks that gave up", "The solver could not tell whether these sentences conflict.", undecided),
    ]


def _ledger(report: Report) -> list[Section]:
    """Every sentence, once."""
    notes: Mapping[Status, str] = {
        "unread": "No check used these sentences. Read them yourself.",
        "partial": "These were checked without some of their words.",
        "no-rule": "These were taken to state no rule, so no check used them.",
        "checked": "",
    }
    return [
        Section(
            wording.STATUS_TITLES[status],
            note,
            quotes=[_quote(read) for read in report.sentences if read.meaning.status == status],
            is_appendix=status != "unread",
        )
        for status, note in notes.items()
    ]


def by_id(sentences: Iterable[ReadSentence]) -> dict[str, ReadSentence]:
    return {read.sentence.id: read for read in sentences}


def _entries(findings: Iterable[Finding], report: Report, tone: Tone) -> list[Entry]:
    sentences = by_id(report.sentences)
    return [
        Entry(
            title=f"{wording.KIND_TITLES[finding.kind]} {finding.id}",
            tone=tone,
            remark=wording.CERTAINTY_TITLES[finding.certainty] if finding.smtlib else "",
            summary=finding.summary,
            quotes=[_quote(sentences[one]) for one in finding.sentences],
            details=_filled(
                Detail("Case", finding.case),
                *_assumptions(finding.links),
                Detail("Decision", wording.decision(finding)),
            ),
        )
        for finding in findings
    ]


def _quote(read: ReadSentence, role: str = "") -> Quote:
    details = meaning_details(read.meaning, "Your reading" if read.edited else "Read as")
    return Quote(role + wording.place(read.sentence), wording.quotation(read.sentence), details)


def _assumptions(links: Iterable[Link]) -> list[Detail]:
    return [Detail(wording.link_caption(link), link.english) for link in links]


def _filled(*details: Detail) -> list[Detail]:
    return [detail for detail in details if detail.text]
