"""What statements say of a subject, each with its bare words, so that two splittings of one wording can be linked."""

from collections.abc import Iterator
from dataclasses import dataclass

from auditor.meaning.classical import clause_formula, kinds_named, noun_formula
from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement
from auditor.meaning.words import (
    ANYONE,
    ANYTHING,
    PREPOSITIONS,
    PRONOUNS,
    UNIVERSALS,
    content,
    head,
    lemma,
    stem,
    stems_of,
    tokens,
)
from grammars.logic.tree import Formula, Relation, Variable

IT = Variable("it")
_PLACING = stems_of("locate situate")


@dataclass(frozen=True)
class Property:
    text: str
    words: frozenset[str]
    anchor: str
    """The stem of its verb or main noun."""
    formula: Formula
    predicate: str = ""
    """As words that can follow a subject."""


def properties(statement: Statement) -> Iterator[Property]:
    for expression in (statement.main, *(part for _, part in statement.sides)):
        yield from filter(None, _within(expression))


def _within(expression: Expression) -> Iterator[Property | None]:
    match expression:
        case Joined(_, parts):
            for part in parts:
                yield from _within(part)
        case Denied(body):
            yield from _within(body)
        case About(noun, body):
            yield from _of_noun(noun)
            yield from _within(body)
        case Clause():
            nouns = expression.having("who", "what")
            if not expression.force and (text := _clause_text(expression)):
                is_kind = nouns and not content(expression.verb) and expression.verb.lower() not in ("has", "have")
                anchor = _anchor(nouns[0].words) if is_kind else "".join(content(expression.verb)[-1:])
                yield _property(text, anchor, clause_formula(expression, IT), text)
            for noun in nouns:
                yield from _of_noun(noun)


def _of_noun(noun: Phrase) -> Iterator[Property | None]:
    for name in kinds_named(noun.words):
        yield _property(name, _anchor(name), Relation(name, (IT,)))
    if text := _noun_text(noun):
        yield _property(
            text, _anchor(noun.words), noun_formula(noun, IT), f"is {text}" * (noun.fronted and noun.mark != "name")
        )
    for size in noun.sizes:
        yield _property(size, "".join(content(size)[:1]), noun_formula(Phrase("what", "", sizes=(size,)), IT))
    for relative in noun.relatives:
        yield from _within(relative)


def _anchor(noun: str) -> str:
    word = head(noun)
    return "".join(content(noun)[:1]) if word in ANYONE | ANYTHING else stem(word) if word else ""


def _property(text: str, anchor: str, formula: Formula, predicate: str = "") -> Property | None:
    # These small words say how the subject is related to the rest: in the club, by the club, has a club.
    opening = next((word for word in tokens(text) if lemma(word) != "be" and stem(word) not in _PLACING), "")
    relation = "at" if opening in PREPOSITIONS else "have" if lemma(opening) == "have" and not anchor else ""
    words = frozenset(content(text)) - _PLACING | {"by", "from"}.intersection(tokens(text)) | {relation} - {""}
    anchor = f"{relation} {''.join(content(text)[-1:])}" if relation else anchor
    return Property(text, words, anchor, formula, predicate) if content(text) else None


def _noun_text(noun: Phrase) -> str | None:
    relatives = [_clause_text(one) if isinstance(one, Clause) else None for one in noun.relatives]
    return None if None in relatives else " ".join([noun.words, *noun.sizes, *filter(None, relatives)])


def _clause_text(clause: Clause) -> str | None:
    """None where the words alone do not fix the meaning: a pronoun, an "every", an exception."""
    parts = []
    for phrase in clause.phrases:
        text = _noun_text(phrase)
        words = set(tokens(phrase.words))
        is_sweeping = phrase.role in ("who", "what") and words & UNIVERSALS - {"any"}
        if text is None or phrase.role == "except" or phrase.only or words <= PRONOUNS or is_sweeping:
            return None
        parts.append(f"by {text}" if phrase.role == "who" else text)
    return " ".join(parts)
