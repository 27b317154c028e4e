"""The phrases of one clause, sorted into party, act, conditions and bounds."""

import re
from dataclasses import dataclass, field, replace

from auditor.meaning.clauses import Phrase
from auditor.meaning.conditions import Conjunction, circumstance, excepted, party_of, restricted, together
from auditor.meaning.idioms import without_idiom
from auditor.meaning.implied import is_prerequisite
from auditor.meaning.quantities import Quantity, parse_quantity
from auditor.meaning.rules import Act, Condition, Exemption, ExemptionKind, Mode
from auditor.meaning.words import (
    MEASURING,
    UNIVERSALS,
    base_verb,
    content,
    is_passive,
    is_plural,
    stems_of,
    tokens,
    trimmed,
)
from grammars.logic.tree import Operator

_SWEEPING = re.compile(
    r"(?:\w+ )?(?:any|all|every|each) "
    r"(?:times?|days?|reasons?|purposes?|circumstances?|way|form|manner|point)"
    r"|always|anywhere|ever|at all|whatsoever|freely|(?:without|with no) (?:any )?(?:exception|restriction|limit)s?"
)
_CIRCUMSTANCE = re.compile(r"(?:if|in the event|in case|in an? emergency|in emergencies)\b")
_REQUIRING = re.compile(r"(?:of |with )?(?:at least|at most|not? |an? m(?:in|ax)imum)")
_KEEPING = stems_of("keep retain store hold preserve remain continue last survive")
# These happen once, so two dates for one of them clash.
_ONCE = stems_of("begin start commence end expire finish due fall")


@dataclass
class Parts:
    mode: Mode
    verb: str
    party: str = ""
    named: bool = False
    things: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    bounds: list[Quantity] = field(default_factory=list)
    ways: list[Conjunction] = field(default_factory=lambda: [()])
    exemptions: list[Exemption] = field(default_factory=list)
    every_thing: bool = False
    sweeping: bool = False

    @property
    def act(self) -> Act:
        return Act(self.verb, " ".join(self.things), tuple(self.details), self.every_thing, self.sweeping)


def sort_phrases(phrases: list[Phrase], verb: str, mode: Mode) -> Parts:
    phrases, verb, mode = without_idiom(phrases, verb, mode)
    parts = Parts(mode, base_verb(verb))
    has_object = any(phrase.role == "what" for phrase in phrases)
    is_measured = any(phrase.role == "limit" for phrase in phrases) and MEASURING.issuperset(content(parts.verb))
    # In "the fee is $5", "dogs are not allowed" and "the fee is paid", the subject does nothing.
    subject_is_thing = not has_object and (is_measured or not verb or is_passive(verb))
    subject_is_thing &= (
        any(phrase.fronted and phrase.role == "who" and content(phrase.words) for phrase in phrases) or not is_measured
    )
    if not has_object and is_measured and (subject_is_thing or not any(phrase.role == "who" for phrase in phrases)):
        parts.verb = ""
    for phrase in _rejoined(phrases):
        if phrase.role == "except":
            kind: ExemptionKind = "without" if tokens(phrase.words)[:1] == ("without",) else ""
            parts.exemptions += [Exemption(way, kind) for way in excepted(phrase) if way]
        elif phrase.role == "who" and not parts.party and not (subject_is_thing and phrase.fronted):
            parts.party, restrictions = party_of(phrase)
            parts.ways, parts.named = (
                together(parts.ways, restrictions),
                phrase.mark == "name" or tokens(phrase.words)[:1] == ("our",),
            )
        elif phrase.role in ("who", "what"):
            _add_thing(parts, phrase)
        elif phrase.role in ("how", "limit"):
            _add_detail(parts, phrase)
    parts.every_thing |= not verb
    parts.every_thing &= bool(verb or parts.bounds) or mode in ("may", "mustnot")  # "a permit is required": some permit
    return parts


def _rejoined(phrases: list[Phrase]) -> list[Phrase]:
    """Put "six years" back with "after leaving", and "without giving" with "two days' notice"."""
    merged: list[Phrase] = []
    for phrase in phrases:
        last = merged[-1] if merged else Phrase("", "")
        period = parse_quantity(last.words) if last.role == "limit" and phrase.role == "how" else None
        is_its_start = period and period.dimension.endswith("days") and not period.anchor and not period.per
        is_its_start = is_its_start and tokens(phrase.words)[:1] in (("after",), ("following",))
        if is_its_start or (last.role == "except" and phrase.role == "limit" and len(content(last.words)) < 3):
            merged[-1] = replace(last, words=f"{last.words} {phrase.words}")
        else:
            merged.append(phrase)
    return merged


def _add_thing(parts: Parts, phrase: Phrase) -> None:
    # "Must carry a rope of at least 30 metres" requires the length; it does not pick out long ropes.
    required = [size for size in phrase.sizes if parts.mode == "must" and not phrase.fronted and _REQUIRING.match(size)]
    parts.bounds += filter(None, map(parse_quantity, required))
    words, restrictions = restricted(
        replace(phrase, sizes=tuple(size for size in phrase.sizes if size not in required or not parse_quantity(size)))
    )
    noun, _, amount = words.partition(" of ")
    if quantity := _measured(amount):
        words = noun
        parts.bounds.append(quantity)
    parts.things.append(trimmed(words, UNIVERSALS))
    parts.every_thing |= (
        phrase.fronted or is_plural(words) or bool({"the", "you", *UNIVERSALS} & set(tokens(words)[:1]))
    )
    parts.ways = together(parts.ways, restrictions)


def _add_detail(parts: Parts, phrase: Phrase) -> None:
    words, restrictions = restricted(phrase)
    lowered, lacking = words.lower(), circumstance(words)
    general, _, left_out = words.partition(" other than ")
    if left_out and parts.mode == "mustnot":
        parts.exemptions.append(Exemption((Condition(left_out),)))
        _add_detail(parts, replace(phrase, words=general))
        return
    if _SWEEPING.fullmatch(lowered):
        parts.sweeping = True
    elif quantity := _bound(parts, phrase):
        parts.bounds.append(_capped(quantity) if phrase.only else quantity)
        return
    elif parts.mode == "may" and lowered.startswith(("with ", "subject to")) and is_prerequisite(words):
        restrictions = together(restrictions, [(Condition(words),)])
    elif not lacking.holds and parts.mode == "mustnot":
        parts.exemptions.append(Exemption((Condition(lacking.text),), "without"))
    elif not lacking.holds or _is_scope(parts, phrase, words):
        restrictions = together([(lacking,) if content(words) else ()], restrictions)
    else:
        parts.sweeping |= lowered.startswith("anywhere")
        parts.details.append(words.removeprefix("anywhere "))
    parts.ways = together(parts.ways, restrictions)


def _bound(parts: Parts, phrase: Phrase) -> Quantity | None:
    quantity = parse_quantity(phrase.words)
    verb = set(content(parts.verb))
    if quantity and quantity.is_endless:
        return None if _KEEPING.isdisjoint(verb) and verb else quantity  # "delete permanently" lasts no time
    if phrase.role == "limit" or not quantity:
        return quantity
    if quantity.is_point_in_time:
        return quantity if quantity.comparisons[0][0] != "=" or not _ONCE.isdisjoint(verb) else None
    is_only_a_number = len(tokens(phrase.words)) <= 5 or "notice" in phrase.words
    return _measured(phrase.words) if is_only_a_number and restricted(phrase)[0] == phrase.words else None


def _measured(words: str) -> Quantity | None:
    quantity = parse_quantity(words)
    has_unit = (
        quantity and quantity.dimension != "count" and not quantity.is_point_in_time and quantity.sense != "every"
    )
    return quantity if has_unit and not words.lower().startswith(("the ", "in the ", "during", "on the ")) else None


def _is_scope(parts: Parts, phrase: Phrase, words: str) -> bool:
    """Whether a detail says which cases a rule covers ("on flights over six hours"), not how to act."""
    is_when = parts.mode == "may" and words.lower().startswith(("when ", "while "))
    return (
        bool(phrase.sizes or _CIRCUMSTANCE.match(words.lower())) or words != phrase.words or phrase.fronted or is_when
    )


def _capped(quantity: Quantity) -> Quantity:
    """With an "only", two is at most two."""
    if quantity.onwards:
        return replace(quantity, comparisons=quantity.open_ended)
    cap: Operator = ">=" if quantity.sense == "every" else "<="
    return replace(quantity, comparisons=tuple((cap if op == "=" else op, value) for op, value in quantity.comparisons))
