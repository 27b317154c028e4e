"""Word a formula for people who do not read logic.

A relation's name does not say whether it is a noun or a verb, so it is quoted instead of inflected.
"""

from collections.abc import Sequence

from grammars.logic.symbols import print_number
from grammars.logic.tree import (
    And,
    Atom,
    Compare,
    Equals,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Measure,
    Not,
    Number,
    Numeric,
    Or,
    Relation,
    Truth,
    Xor,
)
from grammars.logic.walk import without_trivial_join

_OPERATORS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_MODALS = {"must", "must not", "may", "may not", "need not", "should", "should not", "can", "cannot"}


def formula_in_english(formula: Formula) -> str:
    """One sentence. Brackets group clauses wherever the words alone could be read two ways."""
    text = _clause(formula)
    # A sentence that opens with a variable or a name keeps that spelling.
    if text.startswith(("for every ", "there is ", "if ", "it is ", "either ", "the “", "this is ")):
        text = text[0].upper() + text[1:]
    return f"{text}."


def _clause(formula: Formula) -> str:
    match formula := without_trivial_join(formula):
        case Truth(value):
            return "this is always true" if value else "this is never true"
        case Relation() | Equals() | Compare():
            return _atom(formula, holds=True)
        case Not(Relation() | Equals() | Compare() as atom):
            return _atom(atom, holds=False)
        case Not(Exists(variable, body)):
            return f"there is no {variable.name} such that {_clause(body)}"
        case Not(body):
            return f"it is not true that {_grouped(body)}"
        case And(parts):
            return " and ".join(map(_grouped, parts))
        case Or(parts):
            return " or ".join(map(_grouped, parts))
        case Xor(left, right):
            return f"either {_grouped(left)} or {_grouped(right)}, but not both"
        case Implies(condition, consequence):
            opening = _clause(condition) if isinstance(condition, And | Or) else _grouped(condition)
            return f"if {opening}, then {_clause(consequence)}"
        case Iff(left, right):
            return f"{_grouped(left)} if and only if {_grouped(right)}"
        case ForAll(variable, body):
            return f"for every {variable.name}, {_clause(body)}"
        case Exists(variable, body):
            return f"there is some {variable.name} such that {_clause(body)}"


def _grouped(formula: Formula) -> str:
    formula = without_trivial_join(formula)
    is_simple = isinstance(formula.body if isinstance(formula, Not) else formula, Atom)
    return _clause(formula) if is_simple else f"({_clause(formula)})"


def _atom(atom: Atom, *, holds: bool) -> str:
    verb = "is" if holds else "is not"
    match atom:
        case Equals():
            return f"{atom.left.name} {verb} the same as {atom.right.name}"
        case Compare(operator, left, right):
            return f"{_numeric(left)} {verb} {_OPERATORS[operator]} {_numeric(right)}"
        case Relation(name, arguments):
            names = [argument.name for argument in arguments]
            modal, _, act = name.partition(": ")
            if modal in _MODALS and act and len(names) in (1, 2):
                rule = " ".join([names[0], modal, act, *names[1:]])
                # "Not must" is not "must not".
                return rule if holds else f"it is not true that “{rule}”"
            return f"“{name}” {verb} true" + _of(names)


def _numeric(numeric: Numeric) -> str:
    match numeric:
        case Number(value):
            return print_number(value)
        case Measure(name, arguments):
            return f"the “{name}”" + _of([argument.name for argument in arguments])


def _of(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f" of {', '.join(names[:-1])} and {names[-1]}"
    return f" of {names[0]}" if names else ""
