"""Answering a claim."""

from dataclasses import dataclass, field

from auditor.checking.comparison import Comparison, GaveUp, Proof
from auditor.checking.conflicts import carves_out
from auditor.checking.facts import Facts
from auditor.checking.retrieval import neighbours
from auditor.checking.theory import Stated, Theory
from auditor.documents.document import Sentence
from auditor.linking.acts import described
from auditor.linking.matcher import Assumption
from auditor.linking.wordings import wording_links
from auditor.meaning.interpret import Interpretation, interpret
from auditor.meaning.pronouns import with_antecedents
from auditor.meaning.rules import Rule
from auditor.meaning.words import content
from auditor.premise import Premise
from auditor.results import Answer, Link, Verdict
from grammars.logic.build import negate
from grammars.logic.tree import Formula

LEAST_SIMILARITY = 0.35
MOST_NEAREST = 3
MOST_PARAPHRASES = 3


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
    supports: list[tuple[Stated, Proof] | None] = []
    objections: list[tuple[Stated, Proof]] = []
    for rule in with_antecedents(claim.rules, None):
        if rule.origin == "converse":
            continue
        try:
            pro, contra = _weigh(rule, text, theory)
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


def _weigh(claim: Rule, text: str, theory: Theory) -> tuple[tuple[Stated, Proof] | None, tuple[Stated, Proof] | None]:
    def is_wanted(_: int, index: int) -> bool:
        return theory.rules[index].rule.strength != "advice" or claim.strength != "binding"

    pros, contras, compared = [], [], []
    rules = [stated.rule for stated in theory.rules]
    for _, index, _ in neighbours([claim], rules, theory.matcher, LEAST_SIMILARITY, is_wanted):
        stated = theory.rules[index]
        comparison = Comparison(stated.rule, claim, theory.matcher, theory.background, is_claim=True)
        compared.append((stated, comparison))
        if proof := comparison.entailment():
            pros.append((stated, proof))
        elif proof := comparison.clash():
            contras.append((stated, proof))

    for stated, comparison in compared[:MOST_PARAPHRASES] if not pros and not contras else ():
        texts, language = (stated.sentence.text, text), theory.matcher.language
        if loose := comparison.as_paraphrases(texts):
            if language.entails(*texts) and (proof := loose.entailment()):
                pros.append((stated, proof))
            elif language.contradicts(*texts) and (proof := loose.clash()):
                contras.append((stated, proof))
        if pros or contras:
            break

    if contras and claim.mode == "may":  # one limit allows what it does not mention only if no other forbids it
        pros = [one for one in pros if not one[0].rule.bounds]

    def standing(side: list[tuple[Stated, Proof]], against: list[tuple[Stated, Proof]]) -> tuple[Stated, Proof] | None:
        kept = [one for one in side if not any(_prevails(other, one[0], theory) for other, _ in against)]
        return min(kept, key=lambda one: len(one[1].links), default=None)

    contras = [one for one in contras if not _may_be_excepted(claim, one[0], theory)]
    return standing(pros, contras), standing(contras, pros)


def _may_be_excepted(claim: Rule, stated: Stated, theory: Theory) -> bool:
    """Whether the claim touches a clause that overrides this rule, even one too unlike it to be linked."""
    added = set(theory.matcher.unsaid([stated.sentence.text, claim.act.verb], content(" ".join(described(claim)))))
    return any(
        2 * len(added.intersection(content(sentence.text))) >= max(len(added), 1)
        and theory.overrides(sentence, stated.sentence)
        for sentence, made in theory.meanings.items()
        if made.despite or theory.meanings[stated.sentence].yields
    )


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
