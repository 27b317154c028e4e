"""Links between the acts of two rules."""

from dataclasses import replace
from itertools import product

from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.linking.measures import comparable_bounds, range_links
from auditor.meaning.norms import MODE_WORDS, always, status
from auditor.meaning.rules import Act, Mode, Rule
from auditor.meaning.words import content, head, split_modifier, stem, stems_of
from grammars.logic.build import all_of, implies
from grammars.logic.tree import Formula

# Verbs that leave the act to their noun: "give notice", "obtain approval".
_LIGHT = stems_of("give make obtain get seek provide receive hold conduct perform need require take submit")
# What a rule with no verb ("Dogs are not allowed") is about.
_PRESENCE = _LIGHT | stems_of("bring keep use carry wear enter show")
_ORDERING = stems_of("before prior first advance beforehand")
_AMOUNTS = stems_of("rate amount length number period maximum minimum total daily weekly monthly annual")
_ALIKE = 0.5
_STATES = ("", "be", "have", "remain")


def act_links(one: Rule, other: Rule, matcher: Matcher, other_is_claim: bool) -> list[Assumption]:
    """Nothing, or how the two acts are related and then which of their numbers measure the same."""
    # "The quorum is 25" says nothing to a rule with no number.
    if any(
        not a.act.verb and a.bounds and not b.bounds and a.origin != "prerequisite"
        for a, b in ((one, other), (other, one))
    ):
        return []
    one_covers, other_covers = _covers(one, other, matcher), _covers(other, one, matcher)
    if one_covers and other_covers:
        ranges = range_links(one, other, comparable_bounds(one, other, matcher), equal=True)
        return [same_act(one, other, one_covers + other_covers), *ranges]
    if match := one_covers or other_covers:
        broad, narrow = (one, other) if one_covers else (other, one)
        if _choices(narrow.act) > _choices(broad.act):  # "must A or B" only allows A
            formula = _passes(narrow.act, broad.act, "may", "mustnot")
        elif _is_instance(broad, narrow, match, matcher):
            formula = _passes(broad.act, narrow.act, *MODE_WORDS)
        else:
            downwards = _passes(broad.act, narrow.act, "mustnot", "neednot")
            formula = all_of([downwards, _passes(narrow.act, broad.act, "must", "may")])
        links = [assume("narrower", narrow.act.text, broad.act.text, match, always(formula))]
        # "Pay a $40 fee" and "pay a $5 fine" are two amounts.
        if broad.act.every_thing or stem(head(broad.act.thing)) in (
            stem(head(narrow.act.thing)),
            *content(narrow.act.verb),
        ):
            equal = narrow.mode == "must" or (other_is_claim and narrow is other)
            links += range_links(broad, narrow, comparable_bounds(broad, narrow, matcher), equal)
        return links
    return _opposition(one, other, matcher)


def same_act(one: Rule, other: Rule, match: Match) -> Assumption:
    both_ways = all_of([_passes(one.act, other.act, *MODE_WORDS), _passes(other.act, one.act, *MODE_WORDS)])
    return assume("same", other.act.text, one.act.text, match, always(both_ways))


def is_state(rule: Rule) -> bool:
    """Whether the party is what the rule is about ("Passwords must be long"), rather than who acts."""
    return rule.act.verb in _STATES or not rule.act.thing


def is_bare_fact(rule: Rule) -> bool:
    return rule.strength == "practice" and not (rule.act.details or rule.bounds or rule.act.sweeping)


def described(rule: Rule, with_party: bool = True) -> list[str]:
    """The phrases that are true of a case in which the rule's act is done."""
    conditions = [condition.text for condition in rule.conditions if condition.holds]
    return [*[rule.party] * with_party, rule.act.verb, rule.act.thing, *rule.act.details, *conditions]


def _choices(act: Act) -> int:
    return " ".join([act.verb, *act.details]).split().count("or")


def _passes(source: Act, target: Act, *modes: Mode) -> Formula:
    return all_of(implies(status(mode, source), status(mode, target)) for mode in modes)


def _covers(broad: Rule, narrow: Rule, matcher: Matcher) -> Match | None:
    if not content(broad.act.text):
        return Match() if not content(narrow.act.text) and broad.party else None
    core = content(f"{broad.act.verb} {head(broad.act.thing)}")
    is_a_need = not narrow.act.verb and narrow.mode in ("must", "neednot") and not narrow.bounds
    if (is_a_need or narrow.origin == "prerequisite") and len(matcher.unsaid([narrow.act.thing], core)) == len(core):
        return None  # having consent to sublet is not subletting
    subject = narrow.party if "be" in (broad.act.verb, narrow.act.verb) and narrow.party else "They"
    scope = [condition.text for condition in narrow.conditions if condition.holds and not condition.quantity]
    premise, hypothesis = as_sentence(subject, narrow.act, *scope), as_sentence(subject, broad.act)
    if match := _covers_in_words(broad, narrow, matcher):
        is_plain = match.source == "wording" and not match.definitions and broad.act.verb == narrow.act.verb
        adds_words = not set(content(narrow.act.thing)) <= set(content(broad.act.text))
        return None if is_plain and adds_words and matcher.language.contradicts(premise, hypothesis) else match
    # Two plain facts that differ in a word are different facts: "sees" is not "visits".
    if (is_bare_fact(broad) and is_bare_fact(narrow)) or (broad.act.verb == "be") != (narrow.act.verb == "be"):
        return None
    return matcher.judged(premise, hypothesis) if _verbs_are_near(broad.act, narrow.act, matcher) else None


def _verbs_are_near(broad: Act, narrow: Act, matcher: Matcher) -> bool:
    """The judge also accepts what merely goes with an act, as "entering" goes with "bringing"."""
    verb, own_verb = content(broad.verb)[:1], content(narrow.verb)[:1]
    if matcher.says([narrow.verb], verb) and (verb or _PRESENCE.issuperset(own_verb)):
        return bool(narrow.verb) or matcher.are_near(head(broad.thing), head(narrow.thing))
    if _LIGHT.issuperset(verb) or _LIGHT.issuperset(own_verb):  # the noun carries the act
        general, specific = (
            head(act.thing) if _LIGHT.issuperset(content(act.verb)[:1]) else act.verb for act in (broad, narrow)
        )
        if general and specific and matcher.similarity(general, specific) >= _ALIKE:
            return True
    one, other = (f"They {act.verb} {broad.thing}." for act in (broad, narrow))
    is_alike = matcher.similarity(broad.verb, narrow.verb) >= _ALIKE
    return (
        bool(verb and own_verb)
        and matcher.language.entails(other, one)
        and (is_alike or matcher.language.entails(one, other))
    )


def as_sentence(subject: str, act: Act, *scope: str) -> str:
    verb = {"be": "are", "": "have"}.get(act.verb, act.verb)
    return ", ".join([" ".join(filter(None, [subject, verb, act.thing, *act.details])), *scope]) + "."


def _covers_in_words(broad: Rule, narrow: Rule, matcher: Matcher) -> Match | None:
    if is_bare_fact(broad) and is_bare_fact(narrow):
        same_verb = matcher.says([narrow.act.verb or "be"], content(broad.act.verb)) if broad.act.verb != "be" else None
        if same_verb or broad.act.verb == narrow.act.verb:
            return matcher.says([narrow.act.text], content(broad.act.text))
        return None
    verb, own_verb = content(broad.act.verb), content(narrow.act.verb)
    thing = tuple(one for one in content(broad.act.thing) if not (broad.bounds and one in _AMOUNTS)) or content(
        broad.act.thing
    )
    doing = [narrow.act.verb, *[split_modifier(narrow.act.thing)[0]] * _LIGHT.issuperset(own_verb[:1])]
    doing += ["keep possess"] * (narrow.act.verb == "have")
    match = matcher.says(doing, verb) if verb else None
    if not match and _LIGHT.issuperset(verb[:1]):
        as_verb = matcher.says([narrow.act.verb], [stem(head(broad.act.thing))]) if thing else None
        is_vague = (_PRESENCE if not broad.act.verb else _LIGHT).issuperset(own_verb[:1])
        is_vague &= (broad.act.verb == "be") == (narrow.act.verb == "be")
        is_vague &= (
            bool(narrow.act.verb)
            or not verb
            or not matcher.unsaid([head(narrow.act.thing)], [stem(head(broad.act.thing))])
        )
        is_vague |= not broad.act.verb and bool(broad.bounds and narrow.bounds)  # "the fee is $5", "pay a $9 fee"
        match = as_verb or (Match("lexicon" if verb or own_verb else "wording") if is_vague else None)
    if not match or _is_only_a_modifier(broad.act.thing, narrow.act.thing, matcher):
        return None
    things = matcher.says(
        described(narrow, with_party=is_state(narrow) or (not broad.act.verb and broad.origin != "prerequisite")), thing
    )
    wanted = [one for detail in broad.act.details for one in content(detail)]
    if "prerequisite" in (broad.origin, narrow.origin):
        wanted = [one for one in wanted if one not in _ORDERING]
    details = matcher.says([*described(narrow), *(bound.anchor for bound in narrow.bounds)], wanted)
    return match + things + details if things and details else None


def _is_only_a_modifier(broad: str, narrow: str, matcher: Matcher) -> bool:
    """ "Dog food" is no dog."""
    noun, own_noun = head(broad), head(narrow)
    before_own_noun = narrow.lower().partition(own_noun)[0] if own_noun else ""
    return stem(noun) in content(before_own_noun) and not matcher.says([own_noun], [stem(noun)])


def _is_instance(broad: Rule, narrow: Rule, match: Match, matcher: Matcher) -> bool:
    """Whether all that holds of `broad` holds of `narrow`, as it does of laptops and company laptops.

    It does not where `narrow` adds a detail: "must pay" leaves "must pay by card" open.
    """
    if broad.act.sweeping or broad.act.verb == "be":  # a lawyer is a worker, but not every worker
        return broad.act.sweeping
    added = [one for detail in narrow.act.details for one in content(detail)]
    adds_detail = len(narrow.act.details) > len(broad.act.details) and matcher.unsaid(described(broad), added)
    return not adds_detail and bool(broad.act.every_thing or match.definitions)


def _opposition(one: Rule, other: Rule, matcher: Matcher) -> list[Assumption]:
    """Acts that are alike but for one opposite word: keep and delete the same records."""
    for broad, narrow in ((one, other), (other, one)):
        stand_in = _with_opposite_word(broad, narrow, matcher)
        match = stand_in and _covers(stand_in, narrow, matcher)
        if not stand_in or not match:
            continue
        match += Match("lexicon")
        if pairs := comparable_bounds(broad, narrow, matcher, opposed=True):  # keeping ends when deleting is due
            return range_links(broad, narrow, [(a, b, timing + match) for a, b, timing in pairs], equal=True)
        if _is_instance(stand_in, narrow, match, matcher) or _covers(narrow, stand_in, matcher):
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
