"""Proving a claim, or its opposite, from the sentences as classical formulas."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.checking.facts import Facts
from auditor.checking.theory import Theory
from auditor.documents.document import Sentence
from auditor.linking.individuals import individual_links
from auditor.linking.matcher import Assumption
from auditor.linking.relations import relation_links
from auditor.linking.wordings import judged_links, wording_links
from auditor.meaning.interpret import Interpretation
from grammars.logic.build import negate
from grammars.logic.tree import Formula

# A proof draws on this many sentences that share the claim's vocabulary, and this many that are closest in meaning.
SHARING_SENTENCES, NEAREST_SENTENCES = 40, 16

type Used = list[Sentence | Assumption]


class Proofs(NamedTuple):
    of_claim: Used | None = None
    of_opposite: Used | None = None


def prove_statement(sentence: Sentence, claim: Interpretation, theory: Theory) -> Proofs:
    """The proofs that assume least."""
    if not claim.literal:
        return Proofs()
    (closest,) = theory.sentence_index.near([sentence], theory.literals.formulas, NEAREST_SENTENCES, -1)
    pool = {*closest, *theory.literals.near(claim.literal, most=SHARING_SENTENCES)}
    formulas: dict[Sentence | Assumption, Formula] = {
        one: formula for one, formula in theory.literals.formulas.items() if one in pool
    }
    for links in _ever_more_links(claim, [one for one in formulas if isinstance(one, Sentence)], closest, theory):
        formulas |= {one: one.formula for one in links if one.link not in theory.background.rejected}
        facts = Facts(formulas)
        proofs = Proofs(facts.proof(claim.literal), facts.proof(negate(claim.literal)))
        if proofs == Proofs() and claim.instance:
            proofs = Proofs(facts.proof(claim.instance))
        if proofs != Proofs():
            return proofs
    return Proofs()


def _ever_more_links(
    claim: Interpretation, pool: list[Sentence], closest: list[Sentence], theory: Theory
) -> Iterator[list[Assumption]]:
    yield []
    meanings = [*map(theory.meanings.__getitem__, pool), claim]
    if links := list(wording_links(one for made in meanings for one in made.properties)):
        yield links
    plain = [theory.meanings[one] for one in pool if one in closest and theory.meanings[one].all_plain]
    if claim.all_plain and plain:
        formulas = [made.literal for made in (claim, *plain) if made.literal]
        if links := [*individual_links(claim, plain), *relation_links(formulas)]:
            yield links
        if links := list(judged_links((one for made in (claim, *plain) for one in made.properties), theory.matcher)):
            yield links
