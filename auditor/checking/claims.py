"""Answering a claim."""

from dataclasses import dataclass, field

from auditor.checking.comparison import GaveUp
from auditor.checking.facts import Facts
from auditor.checking.theory import Theory
from auditor.checking.weighing import LEAST_SIMILARITY, Ground, weigh
from auditor.documents.document import Sentence
from auditor.linking.matcher import Assumption
from auditor.linking.wordings import wording_links
from auditor.meaning.interpret import Interpretation, interpret
from auditor.meaning.pronouns import with_antecedents
from auditor.premise import Premise
from auditor.results import Answer, Link, Verdict
from grammars.logic.build import negate
from grammars.logic.tree import Formula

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
    for add in (_add_from_facts, _add_from_rules) if made.all_plain else (_add_from_rules, _add_from_facts):
        if evidence.verdict in ("undetermined", "unchecked"):
            add(evidence, made, claim.sentence.text, theory)
    return Answer(
        claim.sentence.text,
        evidence.verdict,
        made.meaning,
        supporting=tuple(dict.fromkeys(sentence.id for sentence in evidence.supporting or ())),
        opposing=tuple(dict.fromkeys(sentence.id for sentence in evidence.opposing or ())),
        links=tuple(dict.fromkeys(evidence.links)),
        nearest=_nearest(claim, theory) if evidence.verdict in ("undetermined", "unchecked") else (),
    )


def _add_from_facts(evidence: _Evidence, claim: Interpretation, text: str, theory: Theory) -> None:
    if not claim.literal:
        return
    formulas: dict[Sentence | Assumption, Formula] = {
        sentence: made.literal for sentence, made in theory.meanings.items() if made.literal
    }
    properties = [one for made in (*theory.meanings.values(), claim) for one in made.properties]
    links = {one: one.formula for one in wording_links(properties) if one.link not in theory.background.rejected}
    # An exact proof comes first.
    for facts in map(Facts, [formulas, formulas | links] if links else [formulas]):
        try:
            proofs = facts.proof(claim.literal), facts.proof(negate(claim.literal))
        except GaveUp:
            evidence.gave_up = True
            return
        if proofs != (None, None):
            evidence.supporting, evidence.opposing = (
                None if proof is None else [key for key in proof if isinstance(key, Sentence)] for proof in proofs
            )
            used = [key.link for proof in proofs for key in proof or () if isinstance(key, Assumption)]
            evidence.links += map(theory.background.as_shown, used)
            return


def _add_from_rules(evidence: _Evidence, claim: Interpretation, text: str, theory: Theory) -> None:
    """A claim is entailed if each of its rules is, and contradicted if any is."""
    supports: list[Ground | None] = []
    objections: list[Ground] = []
    for rule in with_antecedents(claim.rules, None):
        if rule.origin == "converse":
            continue
        try:
            pro, contra = weigh(rule, text, theory)
        except GaveUp:
            evidence.gave_up, pro, contra = True, None, None
        if rule.origin != "prerequisite":
            supports.append(pro)
        elif pro:  # the same rule in another form
            supports[-1] = supports[-1] or pro
        objections += [contra] if contra else []

    def cite(proofs: list[Ground]) -> list[Sentence]:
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


def _nearest(claim: Premise, theory: Theory) -> tuple[str, ...]:
    sentences = list(theory.meanings)
    vectors = theory.matcher.language.embed([claim.sentence.text, *(sentence.text for sentence in sentences)])
    scores = (vectors[1:] @ vectors[0]).round(2)
    ranked = sorted(range(len(sentences)), key=lambda at: -scores[at])[:MOST_NEAREST]
    return tuple(sentences[at].id for at in ranked if scores[at] >= LEAST_SIMILARITY)
