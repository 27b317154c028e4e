"""Noun phrases and if-parts as the conditions of a rule."""

import re
from dataclasses import replace
from itertools import product

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase
from auditor.meaning.quantities import glued_quantity, parse_quantity, selecting
from auditor.meaning.rules import Condition
from auditor.meaning.words import (
    DETERMINERS,
    MEASURING,
    PREPOSITIONS,
    PRONOUNS,
    content,
    split_modifier,
    tokens,
    trimmed,
    word_set,
)

MOST_ALTERNATIVES = 12
type Conjunction = tuple[Condition, ...]
_WITHOUT = re.compile(r"(?:without|not|lacking) (?:first )?(.+)", re.IGNORECASE)
_EXCEPTING = word_set("except excepting excluding other than apart aside from save with the exception of for but that")


def alternatives(expression: Expression, subject: str = "", holds: bool = True) -> list[Conjunction]:
    """The ways in which `expression` can be true (or, without `holds`, false)."""
    match expression:
        case Denied(body):
            return alternatives(body, subject, not holds)
        case Joined(connective, parts):
            ways = [alternatives(part, subject, holds) for part in parts]
            return together(*ways) if (connective == "and") == holds else [one for way in ways for one in way]
        case About(noun, body):
            words, restrictions = restricted(noun)
            named = "" if set(tokens(words)) <= PRONOUNS else words
            return together(restrictions, alternatives(body, named, holds))
        case Clause():
            return _clause(expression, subject, holds)


def together(*ways: list[Conjunction]) -> list[Conjunction]:
    combined: list[Conjunction] = [()]
    for way in ways:
        combined = [tuple(dict.fromkeys(one + other)) for one, other in product(combined, way)]
        if len(combined) > MOST_ALTERNATIVES:
            text = " or ".join(dict.fromkeys(condition.text for one in combined for condition in one))
            combined = [(Condition(text),)]
    return combined


def restricted(noun: Phrase) -> tuple[str, list[Conjunction]]:
    """A noun's own words, and what its numbers and relative clauses add."""
    words, glued = glued_quantity(noun.words)
    label = trimmed(words, DETERMINERS | PREPOSITIONS)
    sizes = [Condition(label, quantity=glued)] if glued else []
    for size in noun.sizes:
        quantity = parse_quantity(size)
        sizes.append(Condition(label, quantity=selecting(quantity)) if quantity else Condition(trimmed(size)))
    relatives = [_of(label, alternatives(relative)) for relative in noun.relatives]
    return words, together([tuple(sizes)], *relatives)


def party_of(noun: Phrase) -> tuple[str, list[Conjunction]]:
    """The kind of party, or nothing for "anyone", with the conditions that narrow it."""
    words, restrictions = restricted(noun)
    kind, modifier = split_modifier(words)
    if modifier:
        restrictions = together(restrictions, [_modifying(modifier)])
    kind = trimmed(kind, DETERMINERS)
    if re.fullmatch(r"(?:(?:either|neither|each|both|the|a) )?part(?:y|ies)", kind, re.IGNORECASE):
        return "", restrictions
    return kind if content(kind) or kind.lower() in {"we", "us", "you", *PRONOUNS} else "", restrictions


def _modifying(words: str) -> Conjunction:
    """A modifier that the reading left whole, such as "whose rent is nine days late"."""
    if "not" in tokens(words):
        return (Condition(re.sub(r" not\b|n't", "", words), holds=False),)
    quantity = parse_quantity(words)
    tested = [Condition(words, quantity=quantity)] if quantity and quantity.dimension != "count" else []
    return (circumstance(words), *tested)


def circumstance(words: str) -> Condition:
    lacking = _WITHOUT.fullmatch(words)
    return Condition(lacking[1], holds=False) if lacking else Condition(words)


def excepted(phrase: Phrase) -> list[Conjunction]:
    """The cases that an <except> phrase leaves out. "Without consent" leaves out those with it."""
    words, restrictions = restricted(phrase)
    words = words if phrase.only else trimmed(words, _EXCEPTING)
    return together([(Condition(circumstance(words).text),) if content(words) else ()], restrictions)


def _clause(clause: Clause, subject: str, holds: bool) -> list[Conjunction]:
    words, quantities = [subject], []
    ways: list[list[Conjunction]] = []
    for phrase in clause.phrases:
        if phrase.role == "limit" and (quantity := parse_quantity(phrase.words)):
            quantities.append(quantity)
        elif phrase.role == "how" and not (lacking := circumstance(phrase.words)).holds and holds:
            ways.append([(lacking,)])
        else:
            text, restrictions = restricted(phrase)
            words.append(f"by {text}" if phrase.role == "who" and clause.subject_role == "what" else text)
            ways.append(restrictions)
    text = " ".join(filter(None, words))
    if clause.force:
        text = f"{text} ({clause.force_words or clause.force})"
    is_bare = set(content(text)) <= {*content(subject), "age"}
    tests = tuple(Condition(text, holds, selecting(quantity) if is_bare else quantity) for quantity in quantities)
    if tests and (not holds or set(content(text)) <= MEASURING | set(content(subject))):
        return together([tests], *ways)
    return together([(Condition(text, holds), *tests)], *ways)


def _of(noun: str, ways: list[Conjunction]) -> list[Conjunction]:
    """A number tested in a relative clause is a number of its noun."""
    return [tuple(replace(one, text=f"{noun} {one.text}") if one.quantity else one for one in way) for way in ways]
