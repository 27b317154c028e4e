"""Pronouns in rules, replaced by the nouns of the rule before."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from auditor.meaning.rules import Rule
from auditor.meaning.words import PRONOUNS


def with_antecedents(rules: Iterable[Rule], previous: Rule | None) -> Iterator[Rule]:
    """Here "they" is the last party, and "it" or "them" the last thing. A pronoun with neither stays."""
    for rule in rules:
        if previous and rule.party.lower() in PRONOUNS:
            party = previous.party or previous.act.thing or rule.party
            rule = replace(rule, party=party, named=previous.named)
        # Where a rule has conditions, "it" is something in them.
        is_thing = rule.act.thing.lower() in PRONOUNS and not rule.conditions
        if previous and is_thing and (previous.act.thing or previous.party != rule.party):
            thing = previous.act.thing or previous.party
            rule = replace(rule, act=replace(rule.act, thing=thing, every_thing=previous.act.every_thing))
        if rule.origin == "stated":
            previous = rule
        yield rule
