"""What an audit finds. Plain data, shared by the checks, the reports and the app."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from auditor.documents.document import Sentence

Status = Literal["checked", "partial", "no-rule", "unread"]
Kind = Literal["conflict", "precedence", "redundant", "missing-clause"]
Verdict = Literal["entailed", "contradicted", "undetermined", "conflicting", "unchecked"]
Certainty = Literal["proved", "probable"]
LinkRelation = Literal["same", "narrower", "incompatible"]
LinkSource = Literal["wording", "lexicon", "judge", "user"]


@dataclass(frozen=True)
class Meaning:
    """How a sentence or claim was understood."""

    reading: str | None
    status: Status
    english: str
    set_aside: tuple[str, ...] = ()
    """Words that the logic does not use."""
    doubts: tuple[str, ...] = ()
    """Why a person should look at this reading."""
    parties: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReadSentence:
    sentence: Sentence
    meaning: Meaning
    edited: bool = False
    reviewed: bool = False

    @property
    def needs_review(self) -> bool:
        return not self.reviewed and (self.meaning.status in ("partial", "unread") or bool(self.meaning.doubts))


@dataclass(frozen=True)
class Link:
    """An assumption about wording that a result rests on: `left` is the same as, a case of, or excludes `right`."""

    relation: LinkRelation
    left: str
    right: str
    source: LinkSource = field(default="user", compare=False)

    @property
    def english(self) -> str:
        verb = {"same": "means the same as", "narrower": "is a case of", "incompatible": "rules out"}[self.relation]
        return f"“{self.left}” {verb} “{self.right}”"


def certainty_of(links: tuple[Link, ...]) -> Certainty:
    return "proved" if all(link.source == "user" for link in links) else "probable"


@dataclass(frozen=True)
class Decision:
    state: Literal["confirmed", "dismissed"]
    reason: str = ""


@dataclass(frozen=True)
class Finding:
    id: str
    """Made from the cited sentences' words, so it outlives edits elsewhere."""
    kind: Kind
    sentences: tuple[str, ...]
    summary: str
    case: str = ""
    links: tuple[Link, ...] = ()
    smtlib: str = ""
    """The question whose answer, unsat, is this finding. Empty where no solver was needed."""
    decision: Decision | None = None

    @property
    def certainty(self) -> Certainty:
        return certainty_of(self.links)

    @property
    def is_open_conflict(self) -> bool:
        return self.kind == "conflict" and not (self.decision and self.decision.state == "dismissed")


@dataclass(frozen=True)
class Answer:
    claim: str
    verdict: Verdict
    meaning: Meaning
    supporting: tuple[str, ...] = ()
    opposing: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    nearest: tuple[str, ...] = ()
    """Where the text does not say: the sentences closest to the claim."""

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.supporting + self.opposing))

    @property
    def certainty(self) -> Certainty:
        return certainty_of(self.links)


@dataclass(frozen=True)
class Translation:
    text: str
    meaning: Meaning
    formula: str
    smtlib: str


@dataclass(frozen=True)
class Report:
    documents: Mapping[str, str]
    """Each document's name and SHA-256."""
    sentences: tuple[ReadSentence, ...]
    findings: tuple[Finding, ...]
    """Most serious first."""
    satisfiable: bool | None
    """Whether the sentences that were read can all be true at once, before any case is assumed. None if undecided."""
    undecided: tuple[tuple[str, ...], ...]
    """The sentences of each question on which the solver gave up."""
    settings: Mapping[str, str]

    @property
    def conflicts(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.is_open_conflict)

    @property
    def coverage(self) -> Counter[Status]:
        return Counter(read.meaning.status for read in self.sentences)

    @property
    def complete(self) -> bool:
        return not self.undecided and not self.coverage["unread"]
