"""Two rules, the links between them, and the questions that Z3 answers about them.

Rules that clash are satisfiable so long as nobody falls under both, so each question assumes one case. The case is
always one that a rule describes: nobody is invented who is both a customer and an employee.
"""

from collections.abc import Hashable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from auditor.checking.theory import Background
from auditor.linking.acts import act_links, described
from auditor.linking.circumstances import THE_CASE, condition_links
from auditor.linking.matcher import Assumption, Matcher
from auditor.linking.measures import aligned, size_link
from auditor.linking.paraphrase import could_be_paraphrases, paraphrase_links, same_case
from auditor.linking.parties import party_link
from auditor.meaning import norms
from auditor.meaning.english import case_in_english
from auditor.meaning.implied import is_prerequisite
from auditor.meaning.rules import Condition, Definition, Exemption, Rule
from auditor.meaning.words import content
from auditor.results import Link
from auditor.solving.solver import Prover
from grammars.logic.build import all_of, negate
from grammars.logic.smtlib import to_smtlib
from grammars.logic.tree import And, Constant, ForAll, Formula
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


@dataclass(frozen=True)
class _Case:
    party: Rule
    lead: Rule
    conditions: tuple[Condition, ...]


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
        if self._act_links:
            for case in self._cases():
                if proof := self._refute(case, {"first": self._rule, "second": self._other}):
                    return proof
        return None

    def entailment(self) -> Proof | None:
        """That `other` follows from `rule`."""
        if not self._act_links:
            return None
        rule, claim = self._rule, self._other
        denial = [negate(norms.effect(claim)), *[norms.nothing_else_limits(rule)] * (claim.mode == "may")]
        case = _Case(claim if claim.party or claim.origin == "only" else rule, claim, claim.conditions)
        return self._refute(case, {"first": rule}, *denial)

    @cached_property
    def _act_links(self) -> list[Assumption]:
        return act_links(self._rule, self._other, self._matcher, self._is_claim)

    def _cases(self) -> Iterator[_Case]:
        rule, other = self._rule, self._other
        leads = [other, rule]
        is_flat_ban = other.mode == "mustnot" and other.strength != "practice" and not other.conditions
        if self._is_claim and not (is_flat_ban and rule.origin != "converse"):
            leads = [other]  # only a flat ban is refuted by a case that it does not mention
        seen = set()
        for lead in leads:
            follower = rule if lead is other else other
            # Two thresholds on one number are a case that the document envisages.
            thresholds = tuple(
                one
                for one in follower.conditions
                if not self._is_claim and any(size_link(own, one, self._matcher) for own in lead.conditions)
            )
            can_mix = (len(leads) > 1 or not lead.party) and not (
                lead.strength == "practice" and lead.act.verb == "be" and lead.conditions
            )
            ruled_out = [content(one.text) for one in lead.conditions if not one.holds and not one.quantity]
            can_mix = can_mix and not any(self._matcher.says([follower.party], words) for words in ruled_out)
            for party in (lead, follower) if can_mix else (lead,):
                if (key := (norms.atom(party.party), lead)) not in seen:
                    seen.add(key)
                    yield _Case(party, lead, lead.conditions + thresholds)

    def _refute(self, case: _Case, rules: dict[str, Rule], *more: Formula) -> Proof | None:
        follower = self._rule if case.lead is self._other else self._other
        applied = self._rule if case.party is self._other else self._other
        view = replace(case.lead, party=case.party.party, named=case.party.named)
        definitions = self._definitions_of(applied.party)
        tested = [
            *follower.conditions,
            *(one for exemption in follower.exemptions for one in exemption.conditions),
            *(one for _, definition in definitions for one in definition.conditions),
        ]
        party_links = [party_link(case.party, applied.party, applied, self._matcher)]
        party_links += self._case_links
        party_links += [party_link(case.party, one.narrow, None, self._matcher) for _, one in definitions]
        if (
            applied.party
            and norms.atom(applied.party) != norms.atom(case.party.party)
            and not any(party_links + definitions)
        ):
            return None
        links = [*self._act_links, *filter(None, party_links)]
        links += [link for one in dict.fromkeys(tested) for link in condition_links(view, one, self._matcher)]

        assumptions: dict[Hashable, Formula] = {one: norms.definition_formula(one[1]) for one in definitions}
        assumptions |= {one: one.formula for one in links if one.link not in self._background.rejected}
        # Last, so that they are the first to be dropped from a core where the case itself is impossible.
        assumptions |= {name: norms.rule_formula(rule) for name, rule in rules.items()}
        is_asked = (self._is_claim and case.lead is self._other) or "second" not in rules
        outside = [one for one in follower.exemptions if self._is_outside(view, one, follower)]
        outside += [
            one
            for one in case.lead.exemptions
            if is_asked or (not one.only and self._is_outside(follower, one, case.lead))
        ]
        facts = [THE_CASE, norms.atom(case.party.party), norms.conjunction(case.conditions)]
        facts += [negate(norms.conjunction(exemption.conditions)) for exemption in outside]
        given = [
            substitute(all_of([*facts, *more]), {norms.CASE: _WITNESS}),
            all_of([norms.axioms(self._rule), norms.axioms(self._other)]),
        ]
        # Every formula is about one case, so its instance for the witness is all that matters.
        prover = Prover({key: _instance(formula) for key, formula in assumptions.items()})
        outcome = prover.check([_instance(formula) for formula in given])
        if outcome.status == "unknown":
            raise GaveUp
        if not rules.keys() <= set(outcome.core):
            return None
        used = [key for key in outcome.core if isinstance(key, Assumption)]
        named = [
            (str(key) if key in rules else f"assumption {at}", assumptions[key])
            for at, key in enumerate(outcome.core, 1)
        ]
        return Proof(
            frozenset(
                {key[0] for key in outcome.core if isinstance(key, tuple)}.union(*(one.definitions for one in used))
            ),
            tuple(dict.fromkeys(self._background.as_shown(one.link) for one in used)),
            case_in_english(case.party.party, case.conditions),
            to_smtlib([*named, ("case", given[0]), ("modes", given[1])]),
        )

    def _definitions_of(self, party: str) -> list[tuple[str, Definition]]:
        """Those that the matcher cannot apply by words alone."""
        return [
            (text, definition)
            for text, definition in self._background.definitions
            if (definition.conditions or not definition.holds)
            and party
            and norms.atom(definition.broad) == norms.atom(party)
        ]

    def _is_outside(self, case: Rule, exemption: Exemption, rule: Rule) -> bool:
        """Whether a case may be taken not to fall under an exemption that it does not mention."""
        new = self._matcher.unsaid(
            described(rule), (one for phrase in described(case, False) for one in content(phrase))
        )
        if exemption in case.exemptions:
            return True
        match exemption.only:
            case "condition":
                return False
            case "without":
                return case.act.sweeping  # "may sublet" does not say "without consent"
            case "party":
                return bool(case.party) and case.party.lower() != "you"
            case "thing" | "detail" if not new or (
                exemption.only == "detail" and not case.act.details and not case.conditions
            ):
                return False
        for condition in exemption.conditions:
            stems = self._matcher.unsaid(described(rule), content(condition.text))
            if (
                not condition.quantity
                and not exemption.only
                and len(self._matcher.unsaid(described(case), stems)) < len(stems)
            ):
                return False
            if is_prerequisite(condition.text) and not case.act.sweeping:
                return False
        return True


def _instance(formula: Formula) -> Formula:
    match formula:
        case ForAll(variable, body):
            return substitute(body, {variable: _WITNESS})
        case And(parts):
            return all_of(map(_instance, parts))
    return formula
