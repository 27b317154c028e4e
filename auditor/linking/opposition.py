"""Links between acts that exclude each other."""

from dataclasses import replace
from itertools import product

from auditor.linking.coverage import covers, is_instance
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.linking.measures import comparable_bounds, range_links
from auditor.meaning.norms import always, status
from auditor.meaning.rules import Act, Rule
from auditor.meaning.words import content
from grammars.logic.build import all_of, implies


def opposition_links(one: Rule, other: Rule, matcher: Matcher) -> list[Assumption]:
    """Acts that are alike but for one opposite word: keep and delete the same records."""
    for broad, narrow in ((one, other), (other, one)):
        stand_in = _with_opposite_word(broad, narrow, matcher)
        match = stand_in and covers(stand_in, narrow, matcher)
        if not stand_in or not match:
            continue
        match += Match("lexicon")
        if pairs := comparable_bounds(broad, narrow, matcher, opposed=True):  # keeping ends when deleting is due
            return range_links(broad, narrow, [(a, b, timing + match) for a, b, timing in pairs], equal=True)
        if is_instance(stand_in, narrow, match, matcher) or covers(narrow, stand_in, matcher):
            if any(rule.bounds for rule in (one, other)):
                return []
            excludes = [
                implies(status("must", a.act), status("mustnot", b.act)) for a, b in ((one, other), (other, one))
            ]
            return [assume("incompatible", broad.act.text, narrow.act.text, match, always(all_of(excludes)))]
    return []


def _with_opposite_word(rule: Rule, other: Rule, matcher: Matcher) -> Rule | None:
    """`rule` with its word that opposes one of `other` replaced by that one."""
    own, theirs = set(content(rule.act.text)), set(content(other.act.text))
    if not matcher.opposed(own - theirs, theirs - own):
        return None
    for word, their_word in product(rule.act.text.split(), other.act.text.split()):
        mine, opposite = "".join(content(word)[:1]), "".join(content(their_word)[:1])
        if (
            mine not in theirs
            and opposite not in own
            and matcher.opposed([mine], [opposite])
            and (act := _swapped(rule.act, word, other.act, their_word))
        ):
            return replace(rule, act=act)
    return None


def _swapped(act: Act, word: str, other: Act, opposite: str) -> Act | None:
    """None for a word that describes the thing: paid and unpaid leave can both be taken."""
    if word in act.verb.split():
        return replace(act, verb=opposite)
    if act.verb in ("be", "remain") and word in act.thing.split()[:1]:
        if opposite in other.verb.split():
            return replace(act, verb=opposite, thing=act.thing.removeprefix(word).strip())
        return replace(act, thing=act.thing.replace(word, opposite))
    ways = [
        next((detail for detail in one.details if part in detail.split()[:2]), "")
        for one, part in ((act, word), (other, opposite))
    ]
    if all(ways) and all(len(way.split()) <= 3 for way in ways):
        return replace(act, details=tuple(ways[1] if detail == ways[0] else detail for detail in act.details))
    return None
