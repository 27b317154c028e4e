"""The first-order tree.

Names are arbitrary text. One name used with two node kinds or two numbers of arguments is two symbols.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal


@dataclass(frozen=True)
class Constant:
    """A named individual. Two names may stand for the same one."""

    name: str


@dataclass(frozen=True)
class Variable:
    name: str


Term = Constant | Variable


@dataclass(frozen=True)
class Number:
    value: Fraction


@dataclass(frozen=True)
class Measure:
    """A real-valued function of individuals."""

    name: str
    arguments: tuple[Term, ...]


type Numeric = Number | Measure
Operator = Literal["<", "<=", "=", ">=", ">"]


@dataclass(frozen=True)
class Truth:
    value: bool


@dataclass(frozen=True)
class Relation:
    name: str
    arguments: tuple[Term, ...]


@dataclass(frozen=True)
class Equals:
    left: Term
    right: Term


@dataclass(frozen=True)
class Compare:
    operator: Operator
    left: Numeric
    right: Numeric


@dataclass(frozen=True)
class Not:
    body: Formula


@dataclass(frozen=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Xor:
    left: Formula
    right: Formula


@dataclass(frozen=True)
class Implies:
    condition: Formula
    consequence: Formula


@dataclass(frozen=True)
class Iff:
    left: Formula
    right: Formula


@dataclass(frozen=True)
class ForAll:
    variable: Variable
    body: Formula


@dataclass(frozen=True)
class Exists:
    variable: Variable
    body: Formula


Atom = Relation | Equals | Compare
type Formula = Truth | Atom | Not | And | Or | Xor | Implies | Iff | ForAll | Exists
