"""The cases in which two rules are tested.

Rules that clash are satisfiable so long as nobody falls under both, so each question assumes one case. It is always
one that the rules describe: nobody is invented who is both a customer and an employee.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from auditor.linking.descriptions import described
from auditor.linking.matcher import Matcher
from auditor.linking.measures import size_link
from auditor.meaning.implied import is_prerequisite
from auditor.meaning.norms import atom
from auditor.meaning.rules import Condition, Exemption, Rule
from auditor.meaning.words import content, tokens


@dataclass(frozen=True)
class Case:
    lead: Rule
    """The rule whose act and conditions it has."""
    party: Rule
    """The rule whose party it has."""
    conditions: tuple[Condition, ...]
    outside: tuple[Exemption, ...]
    """The exemptions that it is taken not to fall under."""

    @property
    def as_rule(self) -> Rule:
        return replace(self.lead, party=self.party.party, named=self.party.named)


def claimed_case(claim: Rule, rule: Rule, matcher: Matcher) -> Case:
    """What a claim describes. One that names no party means the rule's."""
    case = Case(claim, claim if claim.party or claim.origin == "only" else rule, claim.conditions, claim.exemptions)
    return replace(case, outside=case.outside + _unmentioned(rule, case.as_rule, matcher))


def envisaged_cases(lead: Rule, follower: Rule, matcher: Matcher) -> Iterator[Case]:
    """The conditions of `lead`, for its own party and then for that of `follower`."""
    # Two thresholds on one number are a case that the document envisages.
    thresholds = [one for one in follower.conditions if any(size_link(own, one, matcher) for own in lead.conditions)]
    own = tuple(one for one in _unmentioned(lead, follower, matcher) if not one.only or one in follower.exemptions)
    for party in (lead, follower) if _can_share(lead, follower, matcher) else (lead,):
        case = Case(lead, party, (*lead.conditions, *thresholds), own)
        yield replace(case, outside=own + _unmentioned(follower, case.as_rule, matcher))


def _can_share(lead: Rule, follower: Rule, matcher: Matcher) -> bool:
    """Whether the party of `follower` could be in the situation of `lead`."""
    defines_a_kind = lead.strength == "practice" and lead.act.verb == "be" and lead.conditions
    ruled_out = [content(one.text) for one in lead.conditions if not one.holds and not one.quantity]
    is_ruled_out = any(matcher.says([follower.party], words) for words in ruled_out)
    return atom(lead.party) != atom(follower.party) and not defines_a_kind and not is_ruled_out


def _unmentioned(rule: Rule, case: Rule, matcher: Matcher) -> tuple[Exemption, ...]:
    return tuple(one for one in rule.exemptions if one in case.exemptions or _is_outside(case, one, rule, matcher))


def _is_in_place_of(phrase: str, restriction: str, matcher: Matcher) -> bool:
    """Whether it fills the same place: "by post" stands where "by email" does, and "in winter" does not."""
    return tokens(phrase)[:1] == tokens(restriction)[:1] or matcher.are_near(phrase, restriction)


def _is_outside(case: Rule, exemption: Exemption, rule: Rule, matcher: Matcher) -> bool:
    """Whether a case may be taken not to fall under an exemption of `rule`, short of a proof that it does."""
    texts = [condition.text for condition in exemption.conditions]
    if exemption.only == "party":
        return case.party.lower() not in ("", "you")
    if exemption.only == "condition":
        return False
    if exemption.only == "without" or any(map(is_prerequisite, texts)):
        return case.act.sweeping  # "may sublet" does not say "without consent"
    if exemption.only:  # the case must name something else in that place
        others = [*case.act.details, *(condition.text for condition in case.conditions)]
        has_its_own = exemption.only == "thing" or any(
            _is_in_place_of(phrase, text, matcher) for phrase in others for text in texts
        )
        return bool(has_its_own and matcher.unsaid(described(rule), content(" ".join(described(case, False)))))
    worded = " ".join(condition.text for condition in exemption.conditions if not condition.quantity)
    stems = matcher.unsaid(described(rule), content(worded))
    return len(matcher.unsaid(described(case), stems)) == len(stems)
