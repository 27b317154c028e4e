"""Look inside a formula, and replace its variables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from grammars.logic.tree import (
    And,
    Atom,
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
    Numeric,
    Or,
    Relation,
    Term,
    Truth,
    Variable,
    Xor,
)


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Truth() | Relation() | Equals() | Compare():
            return ()
        case Not(body) | ForAll(_, body) | Exists(_, body):
            return (body,)
        case And(parts) | Or(parts):
            return parts
        case Xor(left, right) | Iff(left, right) | Implies(left, right):
            return (left, right)


def without_trivial_join(formula: Formula) -> Formula:
    """What an And or Or of under two parts stands for, since no notation can write one."""
    while isinstance(formula, And | Or) and len(formula.parts) < 2:
        formula = formula.parts[0] if formula.parts else Truth(isinstance(formula, And))
    return formula


def atoms(formula: Formula) -> Iterator[Atom]:
    """Every atom from left to right, repeats included."""
    if isinstance(formula, Atom):
        yield formula
    for child in children(formula):
        yield from atoms(child)


def applications(formula: Formula) -> Iterator[Relation | Measure]:
    """Every use of a relation or a measure, from left to right."""
    for atom in atoms(formula):
        match atom:
            case Relation():
                yield atom
            case Compare(_, left, right):
                yield from (side for side in (left, right) if isinstance(side, Measure))


def terms(formula: Formula) -> Iterator[Term]:
    """Every use of a constant or a variable, from left to right."""
    for atom in atoms(formula):
        if isinstance(atom, Equals):
            yield from (atom.left, atom.right)
        for application in applications(atom):
            yield from application.arguments


def free_variables(formula: Formula) -> frozenset[Variable]:
    match formula:
        case Relation() | Equals() | Compare():
            return frozenset(term for term in terms(formula) if isinstance(term, Variable))
        case ForAll(variable, body) | Exists(variable, body):
            return free_variables(body) - {variable}
        case _:
            return frozenset(variable for child in children(formula) for variable in free_variables(child))


def constants(formula: Formula) -> frozenset[Constant]:
    return frozenset(term for term in terms(formula) if isinstance(term, Constant))


def symbols(formula: Formula) -> frozenset[str]:
    """The names of the relations and measures."""
    return frozenset(application.name for application in applications(formula))


def substitute(formula: Formula, mapping: Mapping[Variable, Term]) -> Formula:
    """Replace free variables all at once. A quantifier that would capture a replacement is renamed."""

    def term(old: Term) -> Term:
        return mapping.get(old, old) if isinstance(old, Variable) else old

    def numeric(old: Numeric) -> Numeric:
        return replace(old, arguments=tuple(map(term, old.arguments))) if isinstance(old, Measure) else old

    match formula:
        case Truth():
            return formula
        case Relation(name, arguments):
            return Relation(name, tuple(map(term, arguments)))
        case Equals(left, right):
            return Equals(term(left), term(right))
        case Compare():
            return Compare(formula.operator, numeric(formula.left), numeric(formula.right))
        case Not(body):
            return Not(substitute(body, mapping))
        case And(parts) | Or(parts):
            return type(formula)(tuple(substitute(part, mapping) for part in parts))
        case Xor(first, second) | Iff(first, second) | Implies(first, second):
            return type(formula)(substitute(first, mapping), substitute(second, mapping))
        case ForAll(variable, body) | Exists(variable, body):
            inner = {free: term(free) for free in free_variables(formula)}
            bound = variable
            if variable in inner.values():
                candidates = (Variable(f"{variable.name}{number}") for number in count(1))
                bound = next(candidate for candidate in candidates if candidate not in inner.values())
            return type(formula)(bound, substitute(body, {**inner, variable: bound}))
