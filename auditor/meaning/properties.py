"""What statements say of a subject, each with its bare words, so that two splittings of one wording can be linked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from auditor.meaning.classical import clause_formula, noun_formula
from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement
from auditor.meaning.nouns import as_detail, parts_of
from auditor.meaning.words import (
    ANYONE,
    ANYTHING,
    DETERMINERS,
    PLACING,
    PREPOSITIONS,
    PRONOUNS,
    UNIVERSALS,
    content,
    head,
    is_plural,
    lemma,
    stem,
    tokens,
    trimmed,
)
from grammars.logic.tree import Formula, Relation, Variable

IT = Variable("it")
_PLACING = frozenset(map(stem, PLACING))


@dataclass(frozen=True)
class Property:
    text: str
    words: frozenset[str]
    anchor: str
    """The stem of its verb or main noun."""
    formula: Formula
    predicate: str = ""
    """As words that can follow a subject."""
    is_said: bool = False
    """It is said of a subject, and does not only pick one out."""
    is_adjective: bool = False


def properties(statement: Statement) -> Iterator[Property]:
    for expression in statement.parts:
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
                made = _property(text, anchor, clause_formula(expression, IT), text)
                yield made and replace(made, is_said=True, is_adjective=_is_adjective(expression))
            for noun in nouns:
                yield from _of_noun(noun)
            for way in expression.having("how"):
                if detail := as_detail(way.words):
                    yield from _of_noun(replace(way, words=detail.noun, fronted=False))


def _is_adjective(clause: Clause) -> bool:
    """Whether all that it says is like "is ripe" or "is insured"."""
    words = [word for phrase in clause.phrases for word in tokens(phrase.words)]
    return len(words) > 1 and lemma(words[0]) == "be" and (DETERMINERS | PREPOSITIONS).isdisjoint(words)


def _of_noun(noun: Phrase) -> Iterator[Property | None]:
    kinds, details = parts_of(noun.words)
    for name in kinds:
        yield _property(name, _anchor(name), Relation(name, (IT,)))
    for detail in details:
        if (words := " ".join(detail)) != noun.words:
            yield _property(words, _anchor(words), noun_formula(Phrase("what", words), IT, True), f"is {words}")
        yield from _of_noun(Phrase("what", detail.noun))
    if text := _noun_text(noun):
        kind = trimmed(text, DETERMINERS)
        predicate = f"is one of the {kind}" if is_plural(kind) else f"is a {kind}"
        yield _property(
            text, _anchor(noun.words), noun_formula(noun, IT), predicate * (noun.fronted and noun.mark != "name")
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
    is_having = opening == "with" or (lemma(opening) == "have" and not anchor)
    relation = "have" if is_having else "at" if opening in PREPOSITIONS else ""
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
