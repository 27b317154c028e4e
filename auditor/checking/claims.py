"""Answering a claim."""

from dataclasses import dataclass, field

from auditor.checking.paraphrases import weigh_paraphrases
from auditor.checking.statements import prove_statement
from auditor.checking.theory import Theory
from auditor.checking.weighing import LEAST_SIMILARITY, Ground, weigh
from auditor.documents.document import Sentence
from auditor.linking.matcher import Assumption
from auditor.meaning.interpret import interpret
from auditor.meaning.pronouns import with_antecedents
from auditor.premise import Premise
from auditor.results import Answer, Link, Verdict
from auditor.solving.solver import GaveUp

MOST_NEAREST = 3


@dataclass
class _Evidence:
    supporting: list[Sentence] | None = None
    opposing: list[Sentence] | None = None
    links: list[Link] = field(default_factory=list)
    gave_up: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.supporting is not None:
            return "entailed" if self.opposing is None else "conflicting"
        return "contradicted" if self.opposing is not None else "unchecked" if self.gave_up else "undetermined"


def answer(claim: Premise, theory: Theory) -> Answer:
    made = interpret(claim)
    if not made.literal and not made.rules:
        return Answer(claim.sentence.text, "unchecked", made.meaning)
    evidence = _Evidence()
    # Only the rules know which of two duties gives way, so they come first for a claim about duties.
    exact = (_add_from_facts, _add_from_rules) if made.all_plain else (_add_from_rules, _add_from_facts)
    for add in (*exact, _add_from_whole_sentences):
        if evidence.verdict in ("undetermined", "unchecked"):
            try:
                add(evidence, claim, theory)
            except GaveUp:
                evidence.gave_up = True
    return Answer(
        claim.sentence.text,
        evidence.verdict,
        made.meaning,
        supporting=tuple(dict.fromkeys(sentence.id for sentence in evidence.supporting or ())),
        opposing=tuple(dict.fromkeys(sentence.id for sentence in evidence.opposing or ())),
        links=tuple(dict.fromkeys(evidence.links)),
        nearest=_nearest(claim, theory) if evidence.verdict in ("undetermined", "unchecked") else (),
    )


def _add_from_facts(evidence: _Evidence, asked: Premise, theory: Theory) -> None:
    proofs = prove_statement(asked.sentence, interpret(asked), theory)
    evidence.supporting, evidence.opposing = (
        None if proof is None else [key for key in proof if isinstance(key, Sentence)] for proof in proofs
    )
    used = [key.link for proof in proofs for key in proof or () if isinstance(key, Assumption)]
    evidence.links += map(theory.background.as_shown, used)


def _add_from_rules(evidence: _Evidence, asked: Premise, theory: Theory) -> None:
    """A claim is entailed if each of its rules is, and contradicted if any is."""
    claim = interpret(asked)
    supports: list[Ground | None] = []
    objections: list[Ground] = []
    for rule in with_antecedents(claim.rules, None):
        if rule.origin == "converse":
            continue
        try:
            pro, contra = weigh(rule, asked.sentence, theory)
        except GaveUp:
            evidence.gave_up, pro, contra = True, None, None
        if rule.origin != "prerequisite":
            supports.append(pro)
        elif pro:  # the same rule in another form
            supports[-1] = supports[-1] or pro
        objections += [contra] if contra else []
    if supports and all(supports) and claim.rules_say_all:
        evidence.supporting = _cite([one for one in supports if one], evidence, theory)
    if objections:
        evidence.opposing = _cite(objections[:1], evidence, theory)


def _add_from_whole_sentences(evidence: _Evidence, asked: Premise, theory: Theory) -> None:
    pro, contra = weigh_paraphrases(asked.sentence, interpret(asked), theory)
    evidence.supporting, evidence.opposing = (one and _cite([one], evidence, theory) for one in (pro, contra))


def _cite(grounds: list[Ground], evidence: _Evidence, theory: Theory) -> list[Sentence]:
    evidence.links += [link for _, proof in grounds for link in proof.links]
    return [
        one
        for stated, proof in grounds
        for one in (stated.sentence, *map(theory.by_text.__getitem__, sorted(proof.definitions)))
    ]


def _nearest(claim: Premise, theory: Theory) -> tuple[str, ...]:
    (near,) = theory.sentence_index.near([claim.sentence], theory.meanings, MOST_NEAREST, LEAST_SIMILARITY)
    return tuple(sentence.id for sentence in near)
