"""Write formulas as SMT-LIB 2, in two passes: declarations, then expressions."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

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
from grammars.logic.walk import applications, children, constants, free_variables, without_trivial_join

SORT_DECLARATION = "(declare-sort Thing 0)"

_CONNECTIVES = {Not: "not", And: "and", Or: "or", Xor: "xor", Implies: "=>", Iff: "="}
# A quoted symbol cannot hold a bar or a backslash, and solvers differ on what is not printable ASCII.
_NEEDS_ESCAPE = re.compile(r"[^ -~]|[|\\%]")


def to_smtlib(named: Sequence[tuple[str, Formula]], comments: Mapping[str, str] = MappingProxyType({})) -> str:
    """A standalone script that asks whether the formulas hold together. `comments` is keyed by their names."""
    lines = ["(set-option :produce-unsat-cores true)", "(set-logic UFLRA)", SORT_DECLARATION]
    lines += dict.fromkeys(line for _, formula in named for line in declarations(formula))
    uses: dict[str, int] = {}
    for name, formula in named:
        uses[name] = uses.get(name, 0) + 1
        lines += (f"; {_printable(line)}" for line in comments.get(name, "").splitlines())
        lines.append(f"(assert (! {expression(formula)} :named {_symbol(name, f'#{uses[name]}')}))")
    return "\n".join([*lines, "(check-sat)", ""])


def declarations(formula: Formula) -> list[str]:
    """The first pass. A free variable is declared as some one individual, as a constant is."""
    individuals = sorted(map(_value, constants(formula) | free_variables(formula)))
    lines = [f"(declare-const {individual} Thing)" for individual in individuals]
    for application in applications(formula):
        domain = " ".join("Thing" for _ in application.arguments)
        result = "Bool" if isinstance(application, Relation) else "Real"
        lines.append(f"(declare-fun {_function(application)} ({domain}) {result})")
    return list(dict.fromkeys(lines))


def expression(formula: Formula) -> str:
    """The second pass."""
    match formula := without_trivial_join(formula):
        case Truth(value):
            return "true" if value else "false"
        case Relation():
            return _value(formula)
        case Equals():
            return f"(= {_value(formula.left)} {_value(formula.right)})"
        case Compare(operator, left, right):
            return f"({operator} {_value(left)} {_value(right)})"
        case ForAll(variable, body) | Exists(variable, body):
            quantifier = "forall" if isinstance(formula, ForAll) else "exists"
            return f"({quantifier} (({_value(variable)} Thing)) {expression(body)})"
        case _:
            return f"({_CONNECTIVES[type(formula)]} {' '.join(map(expression, children(formula)))})"


def _value(node: Term | Numeric | Relation) -> str:
    match node:
        case Constant(name):
            return _symbol(name, "/c")
        case Variable(name):
            return _symbol(name, "/v")
        case Number(value):
            return _real(value)
        case Relation(_, arguments) | Measure(_, arguments):
            return f"({_function(node)} {' '.join(map(_value, arguments))})" if arguments else _function(node)


def _real(value: Fraction) -> str:
    if value < 0:
        return f"(- {_real(-value)})"
    return f"{value}.0" if value.denominator == 1 else f"(/ {value.numerator}.0 {value.denominator}.0)"


def _function(application: Relation | Measure) -> str:
    kind = "m" if isinstance(application, Measure) else ""
    return _symbol(application.name, f"/{kind}{len(application.arguments)}")


def _symbol(name: str, suffix: str) -> str:
    """The suffix keeps apart the uses of one name, and keeps every name off SMT-LIB's own words."""
    escaped = _NEEDS_ESCAPE.sub(lambda found: f"%{ord(found[0]):X}%", name)
    # Symbols that start with these signs belong to the solver.
    escaped = f"%%{escaped}" if escaped.startswith(("@", ".")) else escaped
    return f"|{escaped}{suffix}|"


def _printable(line: str) -> str:
    return "".join(character if character.isprintable() else " " for character in line)
