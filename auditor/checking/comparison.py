"""Two rules compared part by part: act with act, party with party, condition with condition."""

from collections.abc import Iterator
from functools import cached_property

from auditor.checking.cases import Case, claimed_case, envisaged_cases
from auditor.checking.proof import Proof, refute
from auditor.checking.theory import Theory
from auditor.linking.acts import act_links
from auditor.linking.circumstances import condition_links
from auditor.linking.matcher import Assumption
from auditor.linking.measures import aligned
from auditor.linking.parties import party_link
from auditor.meaning.nouns import name_of
from auditor.meaning.rules import Definition, Exemption, Rule


class Comparison:
    def __init__(self, rule: Rule, other: Rule, theory: Theory, is_claim: bool) -> None:
        """With `is_claim`, `other` is a claim."""
        self._rule, self._other = aligned(rule, other)
        self._matcher, self._background, self._is_claim = theory.matcher, theory.background, is_claim

    def clash(self) -> Proof | None:
        """A case in which the two cannot both hold."""
        return next(filter(None, map(self._refute, self._cases())), None) if self._act_links else None

    def entailment(self) -> Proof | None:
        """That `other` follows from `rule`."""
        rule, claim = self._rule, self._other
        # What cyclists must do, or Mia does, is not said of everyone.
        is_for_some = rule.party.lower() not in ("", "you")
        is_too_wide = claim.is_for_everyone and is_for_some and (rule.named or not claim.conditions)
        if is_too_wide or not self._act_links:
            return None
        return self._refute(claimed_case(self._other, self._rule, self._matcher), deny_other=True)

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

    def _refute(self, case: Case, deny_other: bool = False) -> Proof | None:
        other_party = self._rule if case.party is self._other else self._other
        definitions = self._definitions_of(other_party.party, case.party.party)
        links = self._links(case, other_party, [definition for _, definition in definitions])
        if links is None:
            return None
        return refute(case, self._rule, self._other, links, self._background, definitions, deny_other)

    def _links(self, case: Case, other_party: Rule, definitions: list[Definition]) -> list[Assumption] | None:
        """None where nothing could put the case's party under the other rule, which spares Z3."""
        parties = [(other_party.party, other_party), *((one.narrow, None) for one in definitions)]
        links = [link for party, rule in parties if (link := party_link(case.party, party, rule, self._matcher))]
        is_covered = not other_party.party or name_of(other_party.party) == name_of(case.party.party)
        if not (is_covered or links or definitions):
            return None
        follower = self._rule if case.lead is self._other else self._other
        parts: list[Rule | Exemption | Definition] = [follower, *follower.exemptions, *definitions]
        tested = [one for part in parts for one in part.conditions]
        links += [link for one in dict.fromkeys(tested) for link in condition_links(case.as_rule, one, self._matcher)]
        return [*self._act_links, *links]

    def _definitions_of(self, party: str, member: str) -> list[tuple[str, Definition]]:
        """Those that settle whether `member` is a `party`. The matcher applies looser ones, as links."""
        return [
            (text, definition)
            for text, definition in self._background.definitions_by_term.get(name_of(party), ())
            if definition.conditions or not definition.holds or name_of(definition.narrow) == name_of(member)
        ]
