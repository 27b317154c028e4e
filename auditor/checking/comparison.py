"""Two rules, the links between them, and the questions that Z3 answers about them."""

from collections.abc import Hashable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from auditor.checking.cases import Case, claimed_case, envisaged_cases
from auditor.checking.theory import Background
from auditor.linking.acts import act_links
from auditor.linking.circumstances import THE_CASE, condition_links
from auditor.linking.matcher import Assumption, Matcher
from auditor.linking.measures import aligned
from auditor.linking.paraphrase import could_be_paraphrases, paraphrase_links, same_case
from auditor.linking.parties import party_link
from auditor.meaning import norms
from auditor.meaning.classical import name_of
from auditor.meaning.english import case_in_english
from auditor.meaning.rules import Definition, Exemption, Rule
from auditor.results import Link
from auditor.solving.solver import Prover
from grammars.logic.build import all_of, negate
from grammars.logic.smtlib import to_smtlib
from grammars.logic.tree import Constant, ForAll, Formula
from grammars.logic.walk import substitute

_WITNESS = Constant("the case")


class GaveUp(Exception):
    """Z3 could not decide a question. That is never an answer."""


@dataclass(frozen=True)
class Proof:
    definitions: frozenset[str]
    """The texts of the other sentences that it uses."""
    links: tuple[Link, ...]
    case: str
    smtlib: str


class Comparison:
    def __init__(self, rule: Rule, other: Rule, matcher: Matcher, background: Background, is_claim: bool) -> None:
        """With `is_claim`, `other` is a claim."""
        self._other = aligned(other, rule)
        self._rule = aligned(rule, self._other)
        self._matcher, self._background, self._is_claim = matcher, background, is_claim
        self._case_links: list[Assumption] = []

    def as_paraphrases(self, texts: tuple[str, str]) -> Self | None:
        """The same comparison under the assumption that the two speak of one act, if nothing else relates them."""
        rule, other = self._rule, self._other
        if self._act_links or not could_be_paraphrases(rule, other, texts, self._matcher):
            return None
        loose = copy(self)
        loose._act_links = paraphrase_links(rule, other, self._matcher)
        loose._case_links = [same_case(rule, other, THE_CASE)] if self._is_claim else []
        return loose

    def clash(self) -> Proof | None:
        """A case in which the two cannot both hold."""
        rules = {"first rule": self._rule, "second rule": self._other}
        proofs = (self._refute(case, rules) for case in self._cases()) if self._act_links else ()
        return next(filter(None, proofs), None)

    def entailment(self) -> Proof | None:
        """That `other` follows from `rule`."""
        if not self._act_links:
            return None
        rule, claim = self._rule, self._other
        denial = [negate(norms.effect(claim)), *[norms.nothing_else_limits(rule)] * (claim.mode == "may")]
        return self._refute(claimed_case(claim, rule, self._matcher), {"rule": rule}, *denial)

    @cached_property
    def _act_links(self) -> list[Assumption]:
        return act_links(self._rule, self._other, self._matcher, self._is_claim)

    def _cases(self) -> Iterator[Case]:
        rule, other = self._rule, self._other
        if self._is_claim:
            yield claimed_case(other, rule, self._matcher)
            # Only a flat ban is refuted by a case that it does not mention.
            if other.mode != "mustnot" or other.strength == "practice" or other.conditions or rule.origin == "converse":
                return
        yield from envisaged_cases(other, rule, self._matcher)
        yield from envisaged_cases(rule, other, self._matcher)

    def _refute(self, case: Case, rules: dict[str, Rule], *more: Formula) -> Proof | None:
        """A proof that the rules cannot hold in the case, which needs every one of them."""
        other_party = self._rule if case.party is self._other else self._other
        definitions = self._definitions_of(other_party.party, case.party.party)
        links = self._links(case, other_party, [definition for _, definition in definitions])
        if links is None:
            return None
        assumptions: dict[Hashable, Formula] = {one: norms.definition_formula(one[1]) for one in definitions}
        assumptions |= {one: one.formula for one in links if one.link not in self._background.rejected}
        # Last, so that they are the first to be dropped from a core where the case itself is impossible.
        assumptions |= {name: norms.rule_formula(rule) for name, rule in rules.items()}
        facts = [THE_CASE, norms.atom(case.party.party), norms.conjunction(case.conditions), *more]
        facts += [negate(norms.conjunction(exemption.conditions)) for exemption in case.outside]
        given = [substitute(all_of(facts), {norms.CASE: _WITNESS}), *map(norms.axioms, (self._rule, self._other))]

        prover = Prover({key: _of_witness(formula) for key, formula in assumptions.items()})
        outcome = prover.check([_of_witness(formula) for formula in given])
        if outcome.status == "unknown":
            raise GaveUp
        if not rules.keys() <= set(outcome.core):
            return None
        used = [key for key in outcome.core if isinstance(key, Assumption)]
        cited = frozenset(key[0] for key in outcome.core if isinstance(key, tuple))
        named = [(key if isinstance(key, str) else "assumption", assumptions[key]) for key in outcome.core]
        return Proof(
            cited.union(*(one.definitions for one in used)),
            tuple(dict.fromkeys(self._background.as_shown(one.link) for one in used)),
            case_in_english(case.party.party, case.conditions),
            to_smtlib([*named, ("case", given[0]), ("modes", all_of(given[1:]))]),
        )

    def _links(self, case: Case, other_party: Rule, definitions: list[Definition]) -> list[Assumption] | None:
        """None where nothing could put the case's party under the other rule, which spares the judge and Z3."""
        parties = [(other_party.party, other_party), *((one.narrow, None) for one in definitions)]
        links = [link for party, rule in parties if (link := party_link(case.party, party, rule, self._matcher))]
        is_covered = not other_party.party or name_of(other_party.party) == name_of(case.party.party)
        if not (is_covered or links or definitions or self._case_links):
            return None
        follower = self._rule if case.lead is self._other else self._other
        parts: list[Rule | Exemption | Definition] = [follower, *follower.exemptions, *definitions]
        tested = [one for part in parts for one in part.conditions]
        links += [link for one in dict.fromkeys(tested) for link in condition_links(case.as_rule, one, self._matcher)]
        return [*self._act_links, *links, *self._case_links]

    def _definitions_of(self, party: str, member: str) -> list[tuple[str, Definition]]:
        """Those that settle whether `member` is a `party`. The matcher applies looser ones, as links."""
        return [
            (text, definition)
            for text, definition in self._background.definitions_by_term.get(name_of(party), ())
            if definition.conditions or not definition.holds or name_of(definition.narrow) == name_of(member)
        ]


def _of_witness(formula: Formula) -> Formula:
    """Every formula here is about one case, so Z3 needs only its instance for the witness."""
    return substitute(formula.body, {formula.variable: _WITNESS}) if isinstance(formula, ForAll) else formula
