"""Rules that a stated rule brings with it."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.meaning.quantities import NEGATED
from auditor.meaning.rules import Act, Condition, Mode, Rule
from auditor.meaning.words import PREPOSITIONS, content, stems_of, trimmed

_PREREQUISITES = stems_of("approve approval consent permission authorise authorisation permit")
_CONVERSE: dict[Mode, Mode] = {"must": "neednot", "mustnot": "may", "may": "mustnot", "neednot": "must"}


def is_prerequisite(text: str) -> bool:
    return not _PREREQUISITES.isdisjoint(content(text))


def implied_rules(rule: Rule) -> Iterator[Rule]:
    """The rule itself, and then what follows from its exceptions, prerequisites and limits."""
    yield rule
    for exemption in rule.exemptions:
        if not exemption.only:
            others = tuple(other for other in rule.exemptions if other is not exemption and other.only)
            conditions = rule.conditions + exemption.conditions
            yield replace(
                rule, mode=_CONVERSE[rule.mode], conditions=conditions, exemptions=others, bounds=(), origin="converse"
            )
    if rule.mode == "mustnot" and len(rule.bounds) == 1 and rule.bounds[0].comparisons[0][0] in NEGATED:
        (operator, value), *more = rule.bounds[0].comparisons
        if not more:
            allowed = replace(rule.bounds[0], comparisons=((NEGATED[operator], value),))
            yield replace(rule, mode="may", bounds=(allowed,), origin="converse")

    # One form for prerequisites: "not without approval" and "only with approval" both say "must have approval".
    lacking = [condition for condition in rule.conditions if not condition.holds and not condition.quantity]
    if rule.mode == "mustnot" and not rule.bounds:
        lacking += [one.conditions[0] for one in rule.exemptions if len(rule.exemptions) == len(one.conditions) == 1]
    for condition in lacking:
        if rule.mode in ("may", "mustnot") and is_prerequisite(condition.text):
            yield _needing(rule, condition)


def _needing(rule: Rule, needed: Condition) -> Rule:
    return replace(
        rule,
        mode="must" if rule.mode == "mustnot" else "neednot",
        act=Act("", trimmed(needed.text, PREPOSITIONS), (f"to {rule.act.text}",)),
        conditions=tuple(condition for condition in rule.conditions if condition != needed),
        exemptions=(),
        bounds=(),
        origin="prerequisite",
    )
