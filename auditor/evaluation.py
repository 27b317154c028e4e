"""Scores the audit on labelled cases: premises, a conclusion and the verdict that is right."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from auditor.errors import AuditError
from auditor.results import Status, Verdict

if TYPE_CHECKING:
    from auditor.audit import Audit

_NAMES: Mapping[Verdict, tuple[str, ...]] = {
    "entailed": ("true", "entailment"),
    "contradicted": ("false", "contradiction"),
    "undetermined": ("uncertain", "unknown", "neutral"),
    "conflicting": ("self_contradiction",),
}
_LABELS = {name: verdict for verdict, names in _NAMES.items() for name in (verdict, *names)}


@dataclass(frozen=True)
class Case:
    line: int
    premises: tuple[str, ...]
    conclusion: str
    label: Verdict


@dataclass(frozen=True)
class Outcome:
    case: Case
    verdict: Verdict
    statuses: Mapping[str, Status]
    """Of the premises and the conclusion, by their text."""


@dataclass(frozen=True)
class Scores:
    outcomes: tuple[Outcome, ...]

    @property
    def right(self) -> int:
        return sum(outcome.verdict == outcome.case.label for outcome in self.outcomes)

    @property
    def confusion(self) -> Counter[tuple[Verdict, Verdict]]:
        """Cases by label, then verdict."""
        return Counter((outcome.case.label, outcome.verdict) for outcome in self.outcomes)

    @property
    def coverage(self) -> Counter[Status]:
        """A sentence that several cases share counts once."""
        return Counter({text: status for one in self.outcomes for text, status in one.statuses.items()}.values())

    @property
    def valid(self) -> int:
        """Sentences that became a well-formed formula."""
        return self.coverage["checked"] + self.coverage["partial"]


def parse_case(text: str, file: str, line: int) -> Case:
    try:
        record = json.loads(text)
    except ValueError, RecursionError:
        raise AuditError(f"{file}:{line}: not valid JSON; each line must hold one whole case") from None
    match record:
        case {"premises": str() | list() as premises, "conclusion": str(conclusion), "label": label}:
            premises = premises.splitlines() if isinstance(premises, str) else premises
        case _:
            raise AuditError(f"{file}:{line}: a case needs premises, a conclusion and a label")
    if not all(isinstance(premise, str) for premise in premises) or not conclusion.strip():
        raise AuditError(f"{file}:{line}: the premises and the conclusion must be sentences")
    if (verdict := _LABELS.get(str(label).strip().lower())) is None:
        raise AuditError(f"{file}:{line}: the label must be one of {', '.join(_LABELS)}")
    return Case(line, tuple(filter(None, map(str.strip, premises))), conclusion.strip(), verdict)


def answer_cases(audit: Audit, cases: Sequence[Case]) -> Iterator[Outcome]:
    """`audit` has no documents. Each story in turn becomes its background facts."""
    for premises, story in groupby(cases, lambda case: case.premises):
        audit.guidance.facts = list(premises)
        asked = list(story)
        answers = audit.ask(*(case.conclusion for case in asked))
        statuses = {read.sentence.text: read.meaning.status for read in audit.read()}
        for case, answer in zip(asked, answers, strict=True):
            yield Outcome(case, answer.verdict, statuses | {case.conclusion: answer.meaning.status})
