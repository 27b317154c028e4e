"""Drops formulas that can take no part in a contradiction, so that Z3 sees a few and not thousands."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from grammars.logic.tree import And, Exists, ForAll, Formula, Iff, Implies, Not, Or, Relation, Truth, Xor
from grammars.logic.walk import children

type Literal = tuple[str, bool]


def needed(formulas: Sequence[Formula]) -> list[int]:
    """The indices to keep.

    Some relations can be made true of everything, or false of everything, at no cost to the formulas that are kept.
    Whatever that satisfies is in no minimal contradiction.
    """
    kept = list(range(len(formulas)))
    while len(fewer := _unsettled(formulas, _unsettled(formulas, kept, True), False)) < len(kept):
        kept = fewer
    return kept


def _unsettled(formulas: Sequence[Formula], indices: list[int], value: bool) -> list[int]:
    """Those that may fail when each relation has `value`, save the relations that they need to be otherwise."""
    users = defaultdict(list)
    for index in indices:
        for name, _ in _literals(formulas[index]):
            users[name].append(index)
    barred: set[Literal] = set()
    kept, waiting = set(), set(indices)
    while waiting:
        index = waiting.pop()
        if not _is_free(formulas[index], True, lambda name, wanted: wanted == value and (name, value) not in barred):
            kept.add(index)
            for name, sign in _literals(formulas[index]):
                if sign != value and (name, value) not in barred:
                    barred.add((name, value))
                    waiting.update(user for user in users[name] if user not in kept)
    return sorted(kept)


def could_follow(conclusion: Formula, formulas: Sequence[Formula]) -> bool:
    """False where nothing stops `conclusion` from failing. `formulas` include the claim's denial."""
    used = {literal for index in needed(formulas) for literal in _literals(formulas[index])}
    return not _is_free(conclusion, False, lambda name, wanted: (name, not wanted) not in used)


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


def _is_free(formula: Formula, wanted: bool, can_be: Callable[[str, bool], bool]) -> bool:
    """Whether `formula` gets the wanted truth value from relations that can have one value for everything."""
    match formula:
        case Truth(value):
            return value == wanted
        case Relation(name):
            return can_be(name, wanted)
        case Not(body):
            return _is_free(body, not wanted, can_be)
        case ForAll(_, body) | Exists(_, body):
            return _is_free(body, wanted, can_be)
        case And(parts) | Or(parts):
            return (all if isinstance(formula, And) == wanted else any)(_is_free(one, wanted, can_be) for one in parts)
        case Implies(condition, consequence):
            return _is_free(Or((Not(condition), consequence)), wanted, can_be)
        case Iff(left, right) | Xor(left, right):
            agree = isinstance(formula, Iff) == wanted
            return any(_is_free(left, one, can_be) and _is_free(right, one == agree, can_be) for one in (True, False))
    return False
