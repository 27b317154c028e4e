"""The checker's process. It remembers what it has proved, so that checking again after an edit is quick."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from auditor.checking.claims import answer
from auditor.checking.conflicts import finding_id, rule_findings
from auditor.checking.consistency import consistency
from auditor.checking.memo import Memo
from auditor.checking.references import missing_labels
from auditor.checking.theory import Theory
from auditor.guidance import Guidance
from auditor.linking.language import Language
from auditor.options import Options
from auditor.premise import Premise
from auditor.results import Answer, Finding

Undecided = tuple[tuple[str, ...], ...]


class CheckingService:
    def __init__(self, judge: Path, embedder: Path, options: Options) -> None:
        self._language = Language(judge, embedder, options)
        self._memo = Memo()
        self._last: tuple[Sequence[Premise], Guidance, Theory] | None = None

    def load_models(self) -> None:
        self._language.load()

    def check(
        self, premises: Sequence[Premise], guidance: Guidance, labels: frozenset[str]
    ) -> tuple[tuple[Finding, ...], bool | None, Undecided]:
        """The findings, whether the premises are satisfiable, and the questions left open."""
        theory = self._theory_of(premises, guidance)
        self._memo.move_to(theory.background)
        findings, undecided = rule_findings(theory, self._memo)
        more, satisfiable, open_questions = consistency(theory, findings)
        conflicts = [finding for finding in findings if finding.kind == "conflict"]
        ranked = (*conflicts, *more, *findings[len(conflicts) :], *_missing_clauses(theory, labels))
        return ranked, satisfiable, (*undecided, *open_questions)

    def ask(self, premises: Sequence[Premise], guidance: Guidance, claims: Sequence[Premise]) -> list[Answer]:
        theory = self._theory_of(premises, guidance)
        return [answer(claim, theory) for claim in claims]

    def _theory_of(self, premises: Sequence[Premise], guidance: Guidance) -> Theory:
        if self._last is None or self._last[:2] != (premises, guidance):
            self._last = list(premises), guidance.copy(), Theory(premises, guidance, self._language)
        return self._last[2]


def _missing_clauses(theory: Theory, labels: frozenset[str]) -> Iterator[Finding]:
    for sentence in theory.meanings if labels else ():
        for label in dict.fromkeys(missing_labels(sentence, labels)):
            summary = f"It refers to clause {label}, which does not exist."
            yield Finding(finding_id("missing-clause", [sentence], label), "missing-clause", (sentence.id,), summary)
