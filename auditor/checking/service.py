"""The checker's process. It remembers what it has proved, so that checking again after an edit is quick."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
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

type Outcome = tuple[tuple[Finding, ...], bool | None, tuple[tuple[str, ...], ...]]
"""The findings, whether the premises are satisfiable, and the questions left open."""


@dataclass
class _State:
    """One text with one set of the user's links and decisions, and what is known of it so far."""

    premises: list[Premise]
    guidance: Guidance
    theory: Theory
    outcomes: dict[frozenset[str], Outcome] = field(default_factory=dict)
    answers: dict[Premise, Answer] = field(default_factory=dict)


class CheckingService:
    def __init__(self, judge: Path, embedder: Path, options: Options) -> None:
        self._language = Language(judge, embedder, options)
        self._memo = Memo()
        self._state: _State | None = None

    def load_models(self) -> None:
        self._language.load()

    def check(self, premises: Sequence[Premise], guidance: Guidance, labels: frozenset[str]) -> Outcome:
        state = self._state_of(premises, guidance)
        if labels not in state.outcomes:
            state.outcomes[labels] = self._check(state.theory, labels)
        return state.outcomes[labels]

    def ask(self, premises: Sequence[Premise], guidance: Guidance, claims: Sequence[Premise]) -> list[Answer]:
        state = self._state_of(premises, guidance)
        state.answers |= {claim: answer(claim, state.theory) for claim in claims if claim not in state.answers}
        return [state.answers[claim] for claim in claims]

    def _check(self, theory: Theory, labels: frozenset[str]) -> Outcome:
        self._memo.move_to(theory.background)
        findings, undecided = rule_findings(theory, self._memo)
        more, satisfiable, open_questions = consistency(theory, findings)
        conflicts = [finding for finding in findings if finding.kind == "conflict"]
        ranked = (*conflicts, *more, *findings[len(conflicts) :], *_missing_clauses(theory, labels))
        return ranked, satisfiable, (*undecided, *open_questions)

    def _state_of(self, premises: Sequence[Premise], guidance: Guidance) -> _State:
        # The app saves each claim and each correction of one, and neither changes what the text says.
        guidance = replace(guidance.copy(), claims={}, readings={})
        if not self._state or (self._state.premises, self._state.guidance) != (premises, guidance):
            self._state = _State(list(premises), guidance, Theory(premises, guidance, self._language))
        return self._state


def _missing_clauses(theory: Theory, labels: frozenset[str]) -> Iterator[Finding]:
    for sentence in theory.meanings if labels else ():
        for label in dict.fromkeys(missing_labels(sentence, labels)):
            summary = f"It refers to clause {label}, which does not exist."
            yield Finding(finding_id("missing-clause", [sentence], label), "missing-clause", (sentence.id,), summary)
