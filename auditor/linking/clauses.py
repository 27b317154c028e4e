"""A rule as one clause, for when the judge relates two sentences whose parts cannot be matched one by one.

Party, act and conditions become the clause's words. The force stays apart, and so does each number that the other rule
can be measured against, so that Z3 still decides on them.
"""

from collections.abc import Iterator
from dataclasses import replace

from auditor.linking.acts import passes, same_act
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.linking.measures import aligned, all_conditions, could_measure_the_same, range_links, size_link
from auditor.meaning.english import condition_in_english
from auditor.meaning.norms import MODE_WORDS, always, status
from auditor.meaning.quantities import Quantity
from auditor.meaning.rules import Act, Condition, Mode, Rule
from grammars.logic.build import implies

_JUDGED = Match("judge")
_OPPOSITE: dict[Mode, Mode] = {"must": "mustnot", "mustnot": "must", "may": "neednot", "neednot": "may"}
_CLASHING = ({"must", "mustnot"}, {"may", "mustnot"}, {"must", "neednot"})


def modes_clash(one: Rule, other: Rule) -> bool:
    return {one.mode, other.mode} in _CLASHING


def as_clauses(rule: Rule, other: Rule, matcher: Matcher) -> tuple[Rule, Rule]:
    rule, other = aligned(rule, other)
    return _as_clause(rule, other, matcher), _as_clause(other, rule, matcher)


def clashing_links(one: Rule, other: Rule) -> list[Assumption]:
    """For clauses that the judge finds at odds: one act, where force or numbers could be the cause, or else two."""
    if one.bounds or modes_clash(one, other):
        return [same_act(one, other, _JUDGED), *_ranges(one, other)]
    return _exclusion(one, other)


def following_links(rule: Rule, claim: Rule) -> list[Assumption]:
    """For a claim that the judge finds within a rule."""
    if rule.bounds or _is_positive(rule) == _is_positive(claim):
        formula = always(passes(rule.act, claim.act, *MODE_WORDS))
        return [assume("narrower", claim.act.text, rule.act.text, _JUDGED, formula), *_ranges(rule, claim)]
    return _exclusion(rule, claim)


def threshold_links(one: Rule, other: Rule, matcher: Matcher) -> Iterator[Assumption]:
    return filter(None, (size_link(a, b, matcher) for a in _thresholds(one) for b in _thresholds(other)))


def _exclusion(one: Rule, other: Rule) -> list[Assumption]:
    """To do as `one` says is to do the opposite of the act of `other`: who must stay must not leave."""
    if one.act == other.act:
        return []
    formula = always(implies(status(one.mode, one.act), status(_OPPOSITE[one.mode], other.act)))
    if _is_positive(one):
        return [assume("incompatible", one.act.text, other.act.text, _JUDGED, formula)]
    return [assume("narrower", f"not: {one.act.text}", other.act.text, _JUDGED, formula)]


def _is_positive(rule: Rule) -> bool:
    return rule.mode in ("must", "may")


def _ranges(one: Rule, other: Rule) -> list[Assumption]:
    pairs = [(a, b, _JUDGED) for a in one.bounds for b in other.bounds if could_measure_the_same(a, b)]
    return range_links(one, other, pairs, equal=True)


def _thresholds(rule: Rule) -> list[Condition]:
    return [one for one in all_conditions(rule) if one.quantity]


def _as_clause(rule: Rule, other: Rule, matcher: Matcher) -> Rule:
    def is_tested(condition: Condition) -> bool:
        return any(size_link(condition, theirs, matcher) for theirs in _thresholds(other))

    def is_measured(bound: Quantity) -> bool:
        return any(could_measure_the_same(bound, theirs) for theirs in other.bounds)

    bounds, conditions = tuple(filter(is_measured, rule.bounds)), tuple(filter(is_tested, rule.conditions))
    exemptions = tuple(one for one in rule.exemptions if all(map(is_tested, one.conditions)))
    act = [rule.act.text, *(bound.text for bound in rule.bounds if bound not in bounds)]
    cases = [f"where {condition_in_english(one)}" for one in rule.conditions if one not in conditions]
    cases += [
        f"except {' and '.join(map(condition_in_english, one.conditions))}"
        for one in rule.exemptions
        if one not in exemptions
    ]
    # "May be thrown away after two years" allows it at two years, whatever it says of later.
    exact = tuple(replace(bound, onwards=False) for bound in bounds)
    words = ", ".join([": ".join(filter(None, [rule.party, " ".join(act)])), *cases])
    return replace(rule, party="", act=Act("", words), conditions=conditions, exemptions=exemptions, bounds=exact)
