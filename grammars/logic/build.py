"""Constructors that leave out whatever adds nothing to a formula's meaning."""

from collections.abc import Iterable, Iterator

from grammars.logic.tree import And, Exists, ForAll, Formula, Implies, Not, Or, Truth, Variable
from grammars.logic.walk import free_variables


def all_of(parts: Iterable[Formula]) -> Formula:
    return _join(And, parts, neutral=True)


def any_of(parts: Iterable[Formula]) -> Formula:
    return _join(Or, parts, neutral=False)


def negate(formula: Formula) -> Formula:
    match formula:
        case Truth(value):
            return Truth(not value)
        case Not(body):
            return body
        case _:
            return Not(formula)


def implies(condition: Formula, consequence: Formula) -> Formula:
    if isinstance(condition, Truth) or isinstance(consequence, Truth):
        return any_of([negate(condition), consequence])
    return Implies(condition, consequence)


def for_all(variables: Iterable[Variable], body: Formula) -> Formula:
    return _bind(ForAll, variables, body)


def exists(variables: Iterable[Variable], body: Formula) -> Formula:
    return _bind(Exists, variables, body)


def _join(kind: type[And | Or], parts: Iterable[Formula], *, neutral: bool) -> Formula:
    kept = tuple(dict.fromkeys(part for part in _flatten(kind, parts) if part != Truth(neutral)))
    if Truth(not neutral) in kept:
        return Truth(not neutral)
    if not kept:
        return Truth(neutral)
    return kept[0] if len(kept) == 1 else kind(kept)


def _flatten(kind: type[And | Or], parts: Iterable[Formula]) -> Iterator[Formula]:
    for part in parts:
        if isinstance(part, kind):
            yield from _flatten(kind, part.parts)
        else:
            yield part


def _bind(kind: type[ForAll | Exists], variables: Iterable[Variable], body: Formula) -> Formula:
    used = free_variables(body)
    for variable in reversed(dict.fromkeys(variables)):
        if variable in used:
            body = kind(variable, body)
    return body
