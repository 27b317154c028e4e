"""A reading tree with its lists multiplied out and its omitted subjects, forces and verbs filled in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Phrase:
    role: str
    words: str
    mark: str = ""
    """Either "name", "some" or nothing."""
    sizes: tuple[str, ...] = ()
    relatives: tuple[Expression, ...] = ()
    only: bool = False
    fronted: bool = False


@dataclass(frozen=True)
class Clause:
    """One predicate. Its subject is that of the nearest `About`, or the noun that a relative clause describes."""

    force: str
    force_words: str
    subject_role: str
    phrases: tuple[Phrase, ...]

    def having(self, *roles: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.role in roles]

    @property
    def verb(self) -> str:
        return " ".join(phrase.words for phrase in self.having("do", "means", "includes"))


@dataclass(frozen=True)
class Joined:
    connective: Literal["and", "or", "xor"]
    parts: tuple[Expression, ...]


@dataclass(frozen=True)
class Denied:
    body: Expression


@dataclass(frozen=True)
class About:
    subject: Phrase
    body: Expression
    none: bool = False
    """The negation in `body` came before the subject: "nobody", "no bird"."""


type Expression = Clause | Joined | Denied | About


@dataclass(frozen=True)
class Statement:
    main: Expression
    sides: tuple[tuple[str, Expression], ...]
    """Each "if", "only if", "even if", "unless" or "iff" part."""
    main_first: bool
    despite: tuple[str, ...]
    yields: tuple[str, ...]
    examples: tuple[tuple[str, str], ...]
    """Each example with the phrase that it illustrates."""

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.main, *(part for _, part in self.sides))


def clauses_in(expression: Expression) -> Iterator[Clause]:
    match expression:
        case Clause():
            yield expression
        case Joined(_, parts):
            for part in parts:
                yield from clauses_in(part)
        case Denied(body) | About(_, body):
            yield from clauses_in(body)


def as_state(definition: Clause) -> Clause:
    """The clause "means a laptop" as "is a laptop"."""
    phrases = [phrase for phrase in definition.phrases if phrase.role not in ("do", "means", "includes")]
    return replace(definition, force="", subject_role="who", phrases=(Phrase("do", "is"), *phrases))


def phrases_in(expression: Expression) -> Iterator[Phrase]:
    """Subjects among them, but not the phrases of relative clauses."""
    match expression:
        case Clause():
            yield from expression.phrases
        case Joined(_, parts):
            yield from (phrase for part in parts for phrase in phrases_in(part))
        case Denied(body):
            yield from phrases_in(body)
        case About(subject, body):
            yield from (subject, *phrases_in(body))


def names_in(statement: Statement) -> Iterator[str]:
    return (phrase.words for part in statement.parts for phrase in phrases_in(part) if phrase.mark == "name")
