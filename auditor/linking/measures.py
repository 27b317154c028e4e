"""Which numbers of two rules measure the same thing."""

from dataclasses import replace

from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.meaning.norms import allowed_range, always, size
from auditor.meaning.quantities import Quantity
from auditor.meaning.rules import Condition, Rule
from auditor.meaning.units import MONEY
from auditor.meaning.words import content
from grammars.logic.build import all_of
from grammars.logic.tree import Compare

type Pairs = list[tuple[Quantity, Quantity, Match]]
_LONG_PERIODS = {"month", "year", "quarter"}


def same_dimension(one: Quantity, other: Quantity) -> bool:
    dimensions = {one.dimension, other.dimension}
    if len(dimensions) > 1:
        return "money" in dimensions and not dimensions.isdisjoint(MONEY)
    return one.dimension != "count" or one.unit == other.unit or not (one.unit and other.unit)


def comparable_bounds(one: Rule, other: Rule, matcher: Matcher, opposed: bool = False) -> Pairs:
    pairs = [(a, b, _same_measure(a, b, matcher, opposed)) for a in one.bounds for b in other.bounds]
    return [(a, b, match) for a, b, match in pairs if match]


def range_links(broad: Rule, narrow: Rule, pairs: Pairs, equal: bool) -> list[Assumption]:
    """What `narrow` allows is within what `broad` does, or equal to it."""
    links = []
    for wide, tight, match in pairs:
        (least, most), (own_least, own_most) = allowed_range(broad.act, wide), allowed_range(narrow.act, tight)
        ends = [Compare("=" if equal else "<=", least, own_least), Compare("=" if equal else ">=", most, own_most)]
        left, right = (f"{_measure_name(bound)}: {rule.act.text}" for rule, bound in ((narrow, tight), (broad, wide)))
        links.append(assume("same", left, right, match, always(all_of(ends))))
    return links


def could_measure_the_same(one: Quantity, other: Quantity) -> bool:
    if not same_dimension(one, other) or _rounds_to(one, other):
        return False
    if one.per != other.per and ((one.per and other.per) or one.dimension == "days"):
        return False
    senses = {one.sense, other.sense}
    return len(senses) == 1 or (senses.isdisjoint({"every"}) and senses != {"before", "after"})


def _measure_name(bound: Quantity) -> str:
    timing = {"for": "how long", "after": "how soon", "before": "how far ahead", "every": "how often"}
    name = timing.get(bound.sense) or ("when" if bound.is_point_in_time else "how much")
    return f"{name} (from {bound.anchor})" if bound.anchor else name


def size_link(one: Condition, other: Condition, matcher: Matcher) -> Assumption | None:
    a, b = one.quantity, other.quantity
    if not a or not b or not same_dimension(a, b) or (a.per and b.per and a.per != b.per):
        return None
    if {a.sense, b.sense} == {"before", "after"}:
        return None
    stems = content(f"{one.text} {a.anchor}")
    related = not stems or len(matcher.unsaid([other.text, b.anchor], stems)) < len(stems)
    if a.dimension == "days" and not related and a.unit != b.unit and not {a.unit, b.unit} <= _LONG_PERIODS:
        return None
    left, right = (f"the {quantity.dimension} of {condition.text}" for condition, quantity in ((one, a), (other, b)))
    return assume("same", left, right, Match(), always(Compare("=", size(one), size(other))))


def aligned(rule: Rule, other: Rule) -> tuple[Rule, Rule]:
    """The two with their numbers in like places."""
    other = _aligned_with(other, rule)
    return _aligned_with(rule, other), other


def _aligned_with(rule: Rule, other: Rule) -> Rule:
    """`rule` with a number moved to where `other` has it: a ban on gifts over $50 is a $50 limit on accepting gifts."""
    for condition in rule.conditions:
        if _limits_thing(rule, condition) and _lacks(rule.bounds, condition) and not _lacks(other.bounds, condition):
            assert condition.quantity
            conditions = tuple(one for one in rule.conditions if one is not condition)
            return replace(rule, conditions=conditions, bounds=(*rule.bounds, condition.quantity))
    tested = [one for one in all_conditions(other) if one.quantity and not _limits_thing(other, one)]
    for bound in rule.bounds:
        moved = Condition(rule.act.text, quantity=bound)
        is_exact = all(operator == "=" for operator, _ in bound.comparisons)
        if is_exact and _lacks(other.bounds, moved) and any(not _lacks((bound,), one) for one in tested):
            return replace(
                rule, conditions=(*rule.conditions, moved), bounds=tuple(b for b in rule.bounds if b != bound)
            )
    return rule


def all_conditions(rule: Rule) -> list[Condition]:
    return [*rule.conditions, *(condition for exemption in rule.exemptions for condition in exemption.conditions)]


def _limits_thing(rule: Rule, condition: Condition) -> bool:
    on_thing = not set(content(condition.text)).isdisjoint(content(rule.act.thing))
    return (
        bool(condition.quantity)
        and condition.holds
        and on_thing
        and rule.mode in ("may", "mustnot")
        and rule.origin != "only"
    )


def _lacks(bounds: tuple[Quantity, ...], condition: Condition) -> bool:
    return not any(condition.quantity and same_dimension(bound, condition.quantity) for bound in bounds)


def _same_measure(one: Quantity, other: Quantity, matcher: Matcher, opposed: bool) -> Match | None:
    senses = {one.sense, other.sense} - {""}
    in_step = one.dimension == "days" and senses <= {"for", "after"} if opposed else len(senses) < 2
    if not in_step or not could_measure_the_same(one, other):
        return None
    if not content(one.anchor) or not content(other.anchor):
        return Match()
    for a, b in ((one.anchor, other.anchor), (other.anchor, one.anchor)):
        if len(matcher.unsaid([a], content(b))) <= len(content(b)) // 2 and not matcher.opposed(content(a), content(b)):
            return Match("lexicon" if matcher.unsaid([a], content(b)) else "wording")
    return None


def _rounds_to(one: Quantity, other: Quantity) -> bool:
    """A month has no fixed length, so "30 days" and "one month" neither agree nor clash."""
    if len({one.unit in _LONG_PERIODS, other.unit in _LONG_PERIODS}) == 1 or one.sense == "every":
        return False
    return any(0 < abs(a - b) <= max(a, b) / 50 for _, a in one.comparisons for _, b in other.comparisons)
