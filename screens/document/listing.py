"""The document as rows: headings, lead-ins and marked sentences."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest

from auditor.documents import Sentence
from auditor.results import Finding, ReadSentence
from screens import marks
from screens.state.workbench import Workbench
from screens.widgets.rows import Row, heading, note

ALL = "All"
FILTERS: Mapping[str, Callable[[ReadSentence | None, list[Finding]], bool]] = {
    ALL: lambda read, findings: True,
    "Needs review": lambda read, findings: read is not None and read.needs_review,
    "In conflict": lambda read, findings: any(finding.is_open_conflict for finding in findings),
    "No rule": lambda read, findings: read is not None and read.meaning.status == "no-rule",
    "Edited": lambda read, findings: read is not None and read.edited,
}


def document_rows(bench: Workbench, filter_name: str, search: Sequence[str]) -> list[Row[Sentence]]:
    rows: list[Row[Sentence]] = []
    previous = None
    for sentence in bench.sentences:
        read, findings = bench.read(sentence), bench.results.findings_of(sentence)
        if FILTERS[filter_name](read, findings) and (not search or _matches(sentence, search)):
            rows += _context(sentence, previous, len(bench.audit.documents) > 1)
            continues = previous and (previous.label, previous.block) == (sentence.label, sentence.block)
            mark = marks.sentence_mark(read, findings)
            flag = marks.EDITED if read and read.edited else " "
            tone = "muted" if mark.tone == "muted" else ""
            rows.append(Row(sentence, sentence.own_text, mark, "" if continues else sentence.label, flag, tone))
            previous = sentence
    return rows or [note("No sentence matches. Escape shows them all.")]


def _matches(sentence: Sentence, words: Sequence[str]) -> bool:
    text = f"{sentence.label} {sentence.text} {sentence.own_text}".casefold()
    return all(word.casefold() in text for word in words)


def _context(sentence: Sentence, previous: Sentence | None, several_documents: bool) -> Iterator[Row[Sentence]]:
    if previous and previous.document != sentence.document:
        previous = None
    if previous is None and (several_documents or not sentence.line):
        yield heading(sentence.document if sentence.line else sentence.document.capitalize())
    for title, before in zip_longest(sentence.headings, previous.headings if previous else ()):
        if title and title != before:
            yield heading(title)
    if sentence.lead_in and not (previous and previous.lead_in == sentence.lead_in):
        yield Row(None, f"{sentence.lead_in.rstrip(':')}:", label=" ")
