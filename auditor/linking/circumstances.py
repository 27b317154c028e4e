"""What the case that one rule describes says about the conditions of another."""

from collections.abc import Iterator

from auditor.linking.descriptions import described, is_bare_fact
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.linking.measures import size_link
from auditor.meaning.implied import is_prerequisite
from auditor.meaning.norms import CASE, always, atom
from auditor.meaning.rules import Condition, Rule
from auditor.meaning.words import content
from grammars.logic.build import implies, negate
from grammars.logic.tree import Relation

# True of the case under test. Links from a whole case hang on it.
THE_CASE = Relation("the case in question", (CASE,))


def own_conditions(rule: Rule) -> list[Condition]:
    """A rule's conditions, and the negation of each simple exemption."""
    left_out = [one.conditions[0] for one in rule.exemptions if len(one.conditions) == 1]
    return [*rule.conditions, *(Condition(one.text, not one.holds, one.quantity) for one in left_out)]


def condition_links(case: Rule, tested: Condition, matcher: Matcher) -> Iterator[Assumption]:
    if tested.quantity:
        yield from filter(None, (size_link(own, tested, matcher) for own in own_conditions(case)))
        return
    stems = content(tested.text)
    if not stems or any(atom(own.text) == atom(tested.text) for own in own_conditions(case) if not own.quantity):
        return
    for own in own_conditions(case):
        if not own.holds and not own.quantity and (match := _implies(tested.text, own.text, case, matcher)):
            yield assume("narrower", tested.text, own.text, match, always(implies(atom(tested.text), atom(own.text))))
            return
    if is_bare_fact(case) and not case.conditions:
        return  # "the cat sees the dog" does not say that the dog sees the cat
    if case.strength == "practice" and set(content(case.act.verb or "be")) & set(stems) and not case.bounds:
        return  # a claim is not evidence for itself
    summary = _summary(case)
    unsaid = matcher.unsaid(described(case), stems)
    theirs = [one for phrase in described(case) for one in content(phrase)]
    if len(unsaid) == 1 and matcher.opposed(unsaid, theirs):
        formula = always(implies(THE_CASE, negate(atom(tested.text))))
        yield assume("incompatible", summary, tested.text, Match("lexicon"), formula)
    elif match := _confirmed(case, tested, matcher):
        yield assume("narrower", summary, tested.text, match, always(implies(THE_CASE, atom(tested.text))))


def _confirmed(case: Rule, tested: Condition, matcher: Matcher) -> Match | None:
    """Shared words are not enough: who "has left the course" is not "on the course"."""
    match = matcher.says(described(case), content(tested.text))
    for own in case.conditions if match else ():
        if own.holds and set(content(own.text)) > set(content(tested.text)):
            return None if matcher.language.contradicts(f"They {own.text}.", f"They {tested.text}.") else match
    return match


def _implies(specific: str, general: str, case: Rule, matcher: Matcher) -> Match | None:
    if is_prerequisite(specific) and is_prerequisite(general):  # "without approval" means the one that is asked for
        return Match("lexicon")
    return matcher.says([specific, case.act.thing], content(general))


def _summary(case: Rule) -> str:
    conditions = [
        f"{one.text} {one.quantity.text}" if one.quantity else one.text for one in case.conditions if one.holds
    ]
    return ", ".join([f"{case.party or 'they'} {case.act.text}", *conditions])
