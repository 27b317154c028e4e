"""The document's parties, terms and links, each with the sentences that use it."""

from collections import defaultdict
from typing import Literal, NamedTuple

from auditor.documents import Sentence
from auditor.results import Answer, Finding, Link
from screens.state.workbench import Workbench

Section = Literal["Links", "Background facts", "Overrides", "Defined terms", "Parties"]


class Entry(NamedTuple):
    section: Section
    subject: str | Link | tuple[str, str]


def vocabulary(bench: Workbench) -> dict[Entry, list[Sentence]]:
    work, results = bench.audit.guidance, bench.results
    uses: defaultdict[Entry, list[Sentence]] = defaultdict(list)
    resting: list[Finding | Answer] = [*results.findings, *results.answers.values()]
    for result in resting:
        for link in result.links:
            uses[Entry("Links", link)] += results.cited(result.sentences)
    for link in work.accepted_links | work.rejected_links:
        if Entry("Links", link) not in uses:
            uses[Entry("Links", link)] = _mentioning(bench, link.left) + _mentioning(bench, link.right)
    for pair in work.overrides:
        uses[Entry("Overrides", pair)] = [sentence for sentence in bench.sentences if sentence.text in pair]
    for sentence in bench.sentences:
        if not sentence.line:
            uses[Entry("Background facts", sentence.text)].append(sentence)
        if read := bench.read(sentence):
            for party in read.meaning.parties:
                uses[Entry("Parties", party)].append(sentence)
            for term in read.meaning.defines:
                uses[Entry("Defined terms", term)] += [sentence, *_mentioning(bench, term)]
    return {entry: list(dict.fromkeys(sentences)) for entry, sentences in uses.items()}


def _mentioning(bench: Workbench, phrase: str) -> list[Sentence]:
    return [sentence for sentence in bench.sentences if phrase.casefold() in sentence.text.casefold()]
