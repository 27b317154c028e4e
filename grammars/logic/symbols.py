"""Print a formula in logical signs, in a form that the parser reads back."""

from decimal import Decimal
from fractions import Fraction

from grammars.logic.tokens import quote, spell
from grammars.logic.tree import (
    And,
    Compare,
    Constant,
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
    Term,
    Truth,
    Variable,
    Xor,
)
from grammars.logic.walk import children, without_trivial_join

_CONNECTIVES = {And: " ∧ ", Or: " ∨ ", Xor: " ⊕ ", Implies: " → ", Iff: " ↔ "}
_OPERATORS = {"<=": "≤", ">=": "≥"}


def print_formula(formula: Formula) -> str:
    return _formula(formula, frozenset())


def print_number(value: Fraction) -> str:
    """A decimal where that is exact, and otherwise a fraction."""
    decimal = Decimal(value.numerator) / value.denominator
    return f"{decimal:f}" if Fraction(decimal) == value else str(value)


def _formula(formula: Formula, bound: frozenset[str]) -> str:
    match formula := without_trivial_join(formula):
        case Truth(value):
            return "⊤" if value else "⊥"
        case Relation(name, arguments):
            return _value(formula, bound) if arguments else spell(name)
        case Equals():
            return f"{_value(formula.left, bound)} = {_value(formula.right, bound)}"
        case Compare(operator, left, right):
            return f"{_value(left, bound)} {_OPERATORS.get(operator, operator)} {_value(right, bound)}"
        case Not(Equals() as same):
            return f"{_value(same.left, bound)} ≠ {_value(same.right, bound)}"
        case Not(body):
            return f"¬{_operand(body, bound, formula)}"
        case ForAll(variable, body) | Exists(variable, body):
            inner = bound | {variable.name}
            sign = "∀" if isinstance(formula, ForAll) else "∃"
            return f"{sign}{_value(variable, inner)} {_operand(body, inner, formula)}"
        case _:
            return _CONNECTIVES[type(formula)].join(_operand(child, bound, formula) for child in children(formula))


def _operand(formula: Formula, bound: frozenset[str], parent: Formula) -> str:
    """Rely only on precedence that everyone knows: ∧ and ∨ bind more tightly than the arrows."""
    match formula := without_trivial_join(formula):
        case And() | Or():
            bracketed = not isinstance(parent, Implies | Iff)
        case Equals() | Compare() | Not(Equals()):
            bracketed = isinstance(parent, Not | ForAll | Exists)
        case _:
            bracketed = isinstance(formula, Xor | Implies | Iff)
    text = _formula(formula, bound)
    return f"({text})" if bracketed else text


def _value(node: Term | Numeric | Relation, bound: frozenset[str]) -> str:
    match node:
        case Constant(name):
            return quote(name) if name in bound else spell(name)
        case Variable(name):
            return name if name in bound and spell(name) == name else f"?{spell(name)}"
        case Number(value):
            return print_number(value)
        case Relation(name, arguments) | Measure(name, arguments):
            return f"{spell(name)}({', '.join(_value(argument, bound) for argument in arguments)})"
