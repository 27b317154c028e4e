"""Answering a claim."""

from dataclasses import dataclass, field

from auditor.checking.comparison import Comparison, GaveUp, Proof
from auditor.checking.conflicts import carves_out
from auditor.checking.facts import Facts
from auditor.checking.retrieval import neighbours
from auditor.checking.theory import Stated, Theory
from auditor.documents.document import Sentence
from auditor.meaning.interpret import Interpretation, interpret
from auditor.meaning.rules import Rule
from auditor.premise import Premise
from auditor.results import Answer, Link, Verdict
from grammars.logic.build import all_of, negate

LEAST_SIMILARITY = 0.35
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


def answer(claim: Premise, theory: Theory, facts: Facts) -> Answer:
    made = interpret(claim)
    if not made.facts and not made.rules:
        return Answer(claim.sentence.text, "unchecked", made.meaning)
    evidence = _from_facts(made, facts)
    if evidence.verdict in ("undetermined", "unchecked"):
        _add_from_rules(evidence, made, theory)
    return Answer(
        claim.sentence.text,
        evidence.verdict,
        made.meaning,
        supporting=tuple(dict.fromkeys(sentence.id for sentence in evidence.supporting or ())),
        opposing=tuple(dict.fromkeys(sentence.id for sentence in evidence.opposing or ())),
        links=tuple(dict.fromkeys(evidence.links)),
        nearest=_nearest(claim, theory) if evidence.verdict in ("undetermined", "unchecked") else (),
    )


def _from_facts(claim: Interpretation, facts: Facts) -> _Evidence:
    if not claim.all_plain:
        return _Evidence()
    try:
        return _Evidence(facts.proof(all_of(claim.facts)), facts.proof(negate(all_of(claim.facts))))
    except GaveUp:
        return _Evidence(gave_up=True)


def _add_from_rules(evidence: _Evidence, claim: Interpretation, theory: Theory) -> None:
    """A claim is entailed if each of its rules is, and contradicted if any is."""
    supports: list[tuple[Stated, Proof] | None] = []
    objections: list[tuple[Stated, Proof]] = []
    for rule in claim.rules:
        if rule.origin == "converse":
            continue
        try:
            pro, contra = _weigh(rule, theory)
        except GaveUp:
            evidence.gave_up, pro, contra = True, None, None
        if rule.origin != "prerequisite":
            supports.append(pro)
        elif pro:  # the same rule in another form
            supports[-1] = supports[-1] or pro
        objections += [contra] if contra else []

    def cite(proofs: list[tuple[Stated, Proof]]) -> list[Sentence]:
        evidence.links += [link for _, proof in proofs for link in proof.links]
        return [
            one
            for stated, proof in proofs
            for one in (stated.sentence, *map(theory.by_text.__getitem__, sorted(proof.definitions)))
        ]

    if supports and all(supports) and claim.rules_say_all:
        evidence.supporting = cite([one for one in supports if one])
    if objections:
        evidence.opposing = cite(objections[:1])


def _weigh(claim: Rule, theory: Theory) -> tuple[tuple[Stated, Proof] | None, tuple[Stated, Proof] | None]:
    def is_wanted(_: int, index: int) -> bool:
        return theory.rules[index].rule.strength != "advice" or claim.strength != "binding"

    pros, contras = [], []
    rules = [stated.rule for stated in theory.rules]
    for _, index, _ in neighbours([claim], rules, theory.matcher, LEAST_SIMILARITY, is_wanted):
        stated = theory.rules[index]
        comparison = Comparison(stated.rule, claim, theory.matcher, theory.background, is_claim=True)
        if proof := comparison.entailment():
            pros.append((stated, proof))
        elif proof := comparison.clash():
            contras.append((stated, proof))

    def standing(side: list[tuple[Stated, Proof]], against: list[tuple[Stated, Proof]]) -> tuple[Stated, Proof] | None:
        kept = [one for one in side if not any(_prevails(other, one[0], theory) for other, _ in against)]
        return min(kept, key=lambda one: len(one[1].links), default=None)

    return standing(pros, contras), standing(contras, pros)


def _prevails(winner: Stated, loser: Stated, theory: Theory) -> bool:
    if theory.overrides(loser.sentence, winner.sentence):
        return False
    return (
        theory.overrides(winner.sentence, loser.sentence)
        or carves_out(winner.rule, loser.rule, theory)
        or (loser.rule.origin == "converse" != winner.rule.origin)
    )


def _nearest(claim: Premise, theory: Theory) -> tuple[str, ...]:
    sentences = list(theory.meanings)
    vectors = theory.matcher.language.embed([claim.sentence.text, *(sentence.text for sentence in sentences)])
    scores = (vectors[1:] @ vectors[0]).round(2)
    ranked = sorted(range(len(sentences)), key=lambda at: -scores[at])[:MOST_NEAREST]
    return tuple(sentences[at].id for at in ranked if scores[at] >= LEAST_SIMILARITY)
