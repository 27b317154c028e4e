"""Links between the acts of two rules."""

from auditor.linking.coverage import covers, is_instance
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.linking.measures import comparable_bounds, range_links
from auditor.linking.opposition import opposition_links
from auditor.meaning.norms import MODE_WORDS, always, status
from auditor.meaning.rules import Act, Mode, Rule
from auditor.meaning.words import content, head, stem
from grammars.logic.build import all_of, implies
from grammars.logic.tree import Formula


def act_links(one: Rule, other: Rule, matcher: Matcher, other_is_claim: bool) -> list[Assumption]:
    """Nothing, or how the two acts are related and then which of their numbers measure the same."""
    # "The quorum is 25" says nothing to a rule with no number.
    if any(
        not a.act.verb and a.bounds and not b.bounds and a.origin != "prerequisite"
        for a, b in ((one, other), (other, one))
    ):
        return []
    one_covers, other_covers = covers(one, other, matcher), covers(other, one, matcher)
    if one_covers and other_covers:
        ranges = range_links(one, other, comparable_bounds(one, other, matcher), equal=True)
        return [same_act(one, other, one_covers + other_covers), *ranges]
    if match := one_covers or other_covers:
        broad, narrow = (one, other) if one_covers else (other, one)
        if _choices(narrow.act) > _choices(broad.act):  # "must A or B" only allows A
            formula = passes(narrow.act, broad.act, "may")
            if len(narrow.act.details) == len(broad.act.details):  # and "must not A or B" forbids it
                formula = all_of([formula, passes(narrow.act, broad.act, "mustnot")])
        elif is_instance(broad, narrow, match, matcher):
            formula = passes(broad.act, narrow.act, *MODE_WORDS)
        else:
            downwards = passes(broad.act, narrow.act, "mustnot", "neednot")
            formula = all_of([downwards, passes(narrow.act, broad.act, "must", "may")])
        links = [assume("narrower", narrow.act.text, broad.act.text, match, always(formula))]
        # "Pay a $40 fee" and "pay a $5 fine" are two amounts.
        own_nouns = (stem(head(narrow.act.thing)), *content(narrow.act.verb))
        if broad.act.every_thing or stem(head(broad.act.thing)) in own_nouns:
            equal = narrow.mode == "must" or (other_is_claim and narrow is other)
            links += range_links(broad, narrow, comparable_bounds(broad, narrow, matcher), equal)
        return links
    return opposition_links(one, other, matcher)


def same_act(one: Rule, other: Rule, match: Match) -> Assumption:
    both_ways = all_of([passes(one.act, other.act, *MODE_WORDS), passes(other.act, one.act, *MODE_WORDS)])
    return assume("same", other.act.text, one.act.text, match, always(both_ways))


def _choices(act: Act) -> int:
    return act.text.split().count("or")


def passes(source: Act, target: Act, *modes: Mode) -> Formula:
    return all_of(implies(status(mode, source), status(mode, target)) for mode in modes)
