"""Rules that a stated rule brings with it."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.meaning.quantities import NEGATED, parse_quantity
from auditor.meaning.rules import Act, Mode, Rule
from auditor.meaning.words import PREPOSITIONS, content, stems_of, trimmed

_PREREQUISITES = stems_of("approve approval consent permission authorise authorisation permit")
_CONVERSE: dict[Mode, Mode] = {"must": "neednot", "mustnot": "may", "may": "mustnot", "neednot": "must"}


def is_prerequisite(text: str) -> bool:
    return not _PREREQUISITES.isdisjoint(content(text))


def implied_rules(rule: Rule) -> Iterator[Rule]:
    """The rule itself, and then what follows from its exceptions, prerequisites and limits."""
    yield rule
    yield from _converses(rule)
    yield from _prerequisites(rule)


def _converses(rule: Rule) -> Iterator[Rule]:
    for exemption in rule.exemptions:
        if exemption.only in ("", "without"):
            conditions = rule.conditions + exemption.conditions
            yield replace(
                rule, mode=_CONVERSE[rule.mode], conditions=conditions, exemptions=(), bounds=(), origin="converse"
            )
    if rule.mode == "mustnot" and len(rule.bounds) == 1 and len(rule.bounds[0].comparisons) == 1:
        ((operator, value),) = rule.bounds[0].comparisons
        if operator in NEGATED:
            allowed = replace(rule.bounds[0], comparisons=((NEGATED[operator], value),))
            yield replace(rule, mode="may", bounds=(allowed,), origin="converse")


def _prerequisites(rule: Rule) -> Iterator[Rule]:
    """One form for them all: "not without approval" and "only with approval" both say "must have approval"."""
    about = replace(rule, origin="prerequisite", bounds=())
    purpose = (f"to {rule.act.text}",)
    for bound in rule.bounds:
        if "notice" in bound.text and rule.mode in ("must", "may"):
            yield replace(about, act=Act("give", "notice", purpose), bounds=(bound,))
    for detail in rule.act.details if rule.mode == "may" else ():
        if detail.startswith("before ") and len(content(detail)) > 2:  # so that need not come first
            act = replace(rule.act, details=tuple(one for one in rule.act.details if one != detail))
            yield replace(about, mode="neednot", act=Act("", detail.removeprefix("before "), (f"to {act.text}",)))
    if rule.mode not in ("may", "mustnot") or (rule.mode == "mustnot" and rule.bounds):
        return
    ways = [(one, rule.exemptions) for one in rule.conditions if not one.holds and not one.quantity]
    for exemption in rule.exemptions if rule.mode == "mustnot" else ():
        others = tuple(other for other in rule.exemptions if other is not exemption)
        if len(exemption.conditions) == 1 and (
            exemption.only == "without" or is_prerequisite(exemption.conditions[0].text)
        ):
            ways.append((exemption.conditions[0], others))
    for needed, exemptions in ways:
        notice = parse_quantity(needed.text) if "notice" in needed.text else None
        yield replace(
            about,
            mode="must" if rule.mode == "mustnot" else "neednot",
            act=Act("", "notice" if notice else trimmed(needed.text, PREPOSITIONS), purpose),
            conditions=tuple(condition for condition in rule.conditions if condition != needed),
            exemptions=exemptions,
            bounds=(notice,) if notice else (),
        )
