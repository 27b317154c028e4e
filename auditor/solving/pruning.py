"""Drops formulas that can take no part in a contradiction, so that Z3 sees a few and not thousands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from grammars.logic.tree import And, Exists, ForAll, Formula, Iff, Implies, Not, Or, Relation, Truth, Xor
from grammars.logic.walk import children

Literal = tuple[str, bool]


def needed(formulas: Sequence[Formula]) -> list[int]:
    """The indices to keep.

    A relation that is never denied can be made true of everything, and one that is never asserted false. Whatever
    that satisfies is in no minimal contradiction.
    """
    kept = list(range(len(formulas)))
    uses = Counter(literal for formula in formulas for literal in _literals(formula))
    while dropped := {index for index in kept if _is_free(formulas[index], True, uses)}:
        uses.subtract(literal for index in dropped for literal in _literals(formulas[index]))
        kept = [index for index in kept if index not in dropped]
    return kept


@lru_cache(maxsize=1 << 15)
def _literals(formula: Formula) -> frozenset[Literal]:
    return frozenset(_signed(formula, True))


def _signed(formula: Formula, sign: bool) -> Iterator[Literal]:
    match formula:
        case Relation(name):
            yield name, sign
        case Not(body):
            yield from _signed(body, not sign)
        case Implies(condition, consequence):
            yield from _signed(condition, not sign)
            yield from _signed(consequence, sign)
        case Iff() | Xor():
            yield from (
                (name, either)
                for part in children(formula)
                for name, _ in _signed(part, True)
                for either in (True, False)
            )
        case _:
            for part in children(formula):
                yield from _signed(part, sign)


def _is_free(formula: Formula, wanted: bool, uses: Counter[Literal]) -> bool:
    """Whether the one-sided relations alone give `formula` the wanted truth value."""
    match formula:
        case Truth(value):
            return value == wanted
        case Relation(name):
            return not uses[name, not wanted]
        case Not(body):
            return _is_free(body, not wanted, uses)
        case ForAll(_, body) | Exists(_, body):
            return _is_free(body, wanted, uses)
        case And(parts) | Or(parts):
            return (all if isinstance(formula, And) == wanted else any)(_is_free(part, wanted, uses) for part in parts)
        case Implies(condition, consequence):
            return _is_free(Or((Not(condition), consequence)), wanted, uses)
    return False
