"""Whether the act of a narrow rule is a way of doing that of a broad one."""

from auditor.linking.descriptions import as_sentence, described, is_bare_fact, is_state
from auditor.linking.matcher import Match, Matcher
from auditor.meaning.rules import Rule
from auditor.meaning.words import content, head, modifiers, split_modifier, stem, stems_of

# Verbs that leave the act to their noun: "give notice", "obtain approval".
_LIGHT = stems_of("give make obtain get seek provide receive hold conduct perform need require take submit")
# What a rule with no verb ("Dogs are not allowed") is about.
_PRESENCE = _LIGHT | stems_of("bring keep use carry wear enter show")
_ORDERING = stems_of("before prior first advance beforehand")
_AMOUNTS = stems_of("amount length number period maximum minimum total daily weekly monthly annual")


def covers(broad: Rule, narrow: Rule, matcher: Matcher) -> Match | None:
    if not content(broad.act.text):
        return Match() if not content(narrow.act.text) and broad.party else None
    core = content(f"{broad.act.verb} {head(broad.act.thing)}")
    is_a_need = not narrow.act.verb and narrow.mode in ("must", "neednot") and not narrow.bounds
    if (is_a_need or narrow.origin == "prerequisite") and len(matcher.unsaid([narrow.act.thing], core)) == len(core):
        return None  # having consent to sublet is not subletting
    match = _covers_in_words(broad, narrow, matcher)
    is_plain = match == Match() and broad.act.verb == narrow.act.verb
    if not is_plain or set(content(narrow.act.thing)) <= set(content(broad.act.text)):
        return match
    # An added word need not narrow a thing: a toy gun is no gun.
    subject = narrow.party if broad.act.verb == "be" and narrow.party else "They"
    is_refuted = matcher.language.contradicts(as_sentence(subject, narrow.act), as_sentence(subject, broad.act))
    return None if is_refuted else match


def is_instance(broad: Rule, narrow: Rule, match: Match, matcher: Matcher) -> bool:
    """Whether all that holds of `broad` holds of `narrow`, as it does of laptops and company laptops.

    It does not where `narrow` adds a detail: "must pay" leaves "must pay by card" open.
    """
    if broad.act.sweeping or broad.act.verb == "be":  # a lawyer is a worker, but not every worker
        return broad.act.sweeping
    added = [one for detail in narrow.act.details for one in content(detail)]
    adds_detail = len(narrow.act.details) > len(broad.act.details) and matcher.unsaid(described(broad), added)
    return not adds_detail and bool(broad.act.every_thing or match.definitions)


def _covers_in_words(broad: Rule, narrow: Rule, matcher: Matcher) -> Match | None:
    if is_bare_fact(broad) and is_bare_fact(narrow):
        is_synonym = broad.act.verb != "be" and matcher.says([narrow.act.verb], content(broad.act.verb))
        has_the_verb = is_synonym or broad.act.verb == narrow.act.verb
        return matcher.says([narrow.act.text], content(broad.act.text)) if has_the_verb else None
    verb = _has_the_verb(broad, narrow, matcher)
    if not verb or _is_only_a_modifier(broad.act.thing, narrow.act.thing, matcher):
        return None
    thing = [one for one in content(broad.act.thing) if not (broad.bounds and one in _AMOUNTS)]
    party_is_a_thing = is_state(narrow) or (not broad.act.verb and broad.origin != "prerequisite")
    things = matcher.says(described(narrow, party_is_a_thing), thing or content(broad.act.thing))
    ignored = _ORDERING if "prerequisite" in (broad.origin, narrow.origin) else ()
    wanted = [one for detail in broad.act.details for one in content(detail) if one not in ignored]
    details = matcher.says([*described(narrow), *(bound.anchor for bound in narrow.bounds)], wanted)
    return verb + things + details if things and details else None


def _has_the_verb(broad: Rule, narrow: Rule, matcher: Matcher) -> Match | None:
    verb, own_verb = content(broad.act.verb), content(narrow.act.verb)
    doing = [narrow.act.verb, *["keep possess"] * (narrow.act.verb == "have")]
    if _LIGHT.issuperset(own_verb[:1]):
        doing.append(split_modifier(narrow.act.thing)[0])
    if verb and (match := matcher.says(doing, verb)):
        return match
    if not _LIGHT.issuperset(verb[:1]):
        return None
    if content(broad.act.thing) and (match := matcher.says([narrow.act.verb], [stem(head(broad.act.thing))])):
        return match  # "notify" for "give notice"
    return Match("lexicon" if verb or own_verb else "wording") if _any_verb_serves(broad, narrow, matcher) else None


def _any_verb_serves(broad: Rule, narrow: Rule, matcher: Matcher) -> bool:
    """For a `broad` whose verb is light or missing."""
    noun, own_noun = stem(head(broad.act.thing)), head(narrow.act.thing)
    if not broad.act.verb:
        both_measure = broad.bounds and narrow.bounds  # "the fee is $5", "pay a $9 fee"
        are_duties = {broad.mode, narrow.mode} <= {"must", "neednot"} and narrow.strength == "binding"
        if both_measure or (are_duties and noun == stem(own_noun)):  # "a bond is required", "must lodge a bond"
            return True
    if not narrow.act.verb and content(broad.act.verb) and matcher.unsaid([own_noun], [noun]):
        return False
    vague = _LIGHT if broad.act.verb else _PRESENCE
    return vague.issuperset(content(narrow.act.verb)[:1]) and (broad.act.verb == "be") == (narrow.act.verb == "be")


def _is_only_a_modifier(broad: str, narrow: str, matcher: Matcher) -> bool:
    """Dog food is no dog."""
    noun = stem(head(broad))
    return noun in modifiers(narrow) and not matcher.says([head(narrow)], [noun])
