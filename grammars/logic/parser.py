"""Parse the usual Unicode and ASCII formula syntax, described in docs/formulas.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import cast, get_args

from grammars.logic.tokens import FormulaError, Token, tokenize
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
    Operator,
    Or,
    Relation,
    Term,
    Truth,
    Variable,
    Xor,
)

__all__ = ["NESTING_LIMIT", "FormulaError", "parse_formula"]

# Low enough that every recursive walk over the result stays within Python's stack.
NESTING_LIMIT = 32

_STRENGTH = {"↔": 1, "→": 2, "⊕": 3, "∨": 4, "∧": 5}
_CHAINS: dict[str, type[And | Or]] = {"∧": And, "∨": Or}
_PAIRS: dict[str, type[Xor | Implies | Iff]] = {"⊕": Xor, "→": Implies, "↔": Iff}
_CLOSERS = {"(": ")", "[": "]"}
_COMPARISONS = (*get_args(Operator), "≠")


def parse_formula(text: str) -> Formula:
    """Raises FormulaError. A name that no quantifier binds is a constant."""
    parser = _Parser(text)
    formula = parser.formula()
    parser.expect("a connective or the end", "end")
    return formula


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = list(tokenize(text))
        self.index = 0
        self.depth = 0
        self.bound: list[str] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def accept(self, *kinds: str) -> Token | None:
        token = self.next
        if token.kind not in kinds:
            return None
        self.index += 1
        return token

    def expect(self, wanted: str, *kinds: str) -> Token:
        if token := self.accept(*kinds):
            return token
        found = "the end" if self.next.kind == "end" else repr(self.next.text)
        raise FormulaError(f"Expected {wanted} but found {found}", self.next.position)

    @contextmanager
    def nested(self, levels: int = 1) -> Iterator[None]:
        self.depth += levels
        if self.depth > NESTING_LIMIT:
            raise FormulaError(f"Nested more than {NESTING_LIMIT} deep", self.next.position)
        yield
        self.depth -= levels

    def formula(self, weakest: int = 1) -> Formula:
        left = self.unary()
        while (strength := _STRENGTH.get(sign := self.next.kind, 0)) >= weakest:
            with self.nested():
                if sign in _CHAINS:
                    parts = [left]
                    while self.accept(sign):
                        parts.append(self.formula(strength + 1))
                    left = _CHAINS[sign](tuple(parts))
                else:
                    self.accept(sign)
                    left = _PAIRS[sign](left, self.formula(strength))
        return left

    def unary(self) -> Formula:
        if self.accept("¬"):
            with self.nested():
                return Not(self.unary())
        if quantifier := self.accept("∀", "∃"):
            return self.quantified(ForAll if quantifier.kind == "∀" else Exists)
        if truth := self.accept("⊤", "⊥"):
            return Truth(truth.kind == "⊤")
        if bracket := self.accept(*_CLOSERS):
            with self.nested():
                inner = self.formula()
            self.expect(repr(_CLOSERS[bracket.kind]), _CLOSERS[bracket.kind])
            return inner
        return self.atom()

    def quantified(self, kind: type[ForAll | Exists]) -> Formula:
        names = [self.variable().name]
        while len(names) <= NESTING_LIMIT and (self.accept(",") or self.names_lead_to_dot()):
            names.append(self.variable().name)
        self.bound += names
        with self.nested(len(names)):
            body = self.formula() if self.accept(".") else self.unary()
        for _ in names:
            body = kind(Variable(self.bound.pop()), body)
        return body

    def names_lead_to_dot(self) -> bool:
        """Tell `∀x y. P` from `∀x P`."""
        after = next(token for token in self.tokens[self.index :] if token.kind != "name")
        return self.next.kind == "name" and after.kind == "."

    def variable(self) -> Variable:
        self.accept("?")
        return Variable(self.expect("a variable", "name", "quoted").text)

    def atom(self) -> Formula:
        start = self.next
        left = self.operand("a formula")
        sign = self.accept(*_COMPARISONS)
        if sign is None:
            if isinstance(left, Number) or start.kind == "?":
                self.expect("a comparison", *_COMPARISONS)
            return Relation(start.text, left.arguments if isinstance(left, Measure) else ())
        right_start = self.next
        right = self.operand("a name or a number")
        operator = cast(Operator, "=" if sign.kind == "≠" else sign.kind)
        comparison: Formula
        if operator == "=" and isinstance(left, Term) and isinstance(right, Term):
            comparison = Equals(left, right)
        else:
            comparison = Compare(operator, _numeric(left, start), _numeric(right, right_start))
        return Not(comparison) if sign.kind == "≠" else comparison

    def operand(self, wanted: str) -> Term | Numeric:
        start = self.next
        if self.accept("number"):
            try:
                return Number(Fraction(start.text))
            except ValueError, ZeroDivisionError:
                raise FormulaError("Not a usable number", start.position) from None
        term = self.term(wanted)
        if start.kind == "?" or not self.accept("("):
            return term
        arguments = [] if self.next.kind == ")" else [self.term("a name")]
        while self.accept(","):
            arguments.append(self.term("a name"))
        self.expect("',' or ')'", ")")
        return Measure(start.text, tuple(arguments))

    def term(self, wanted: str) -> Term:
        if self.next.kind == "?":
            return self.variable()
        token = self.expect(wanted, "name", "quoted", "number")
        return Variable(token.text) if token.kind == "name" and token.text in self.bound else Constant(token.text)


def _numeric(operand: Term | Numeric, start: Token) -> Numeric:
    match operand:
        case Variable():
            raise FormulaError("A variable is not a number: compare a measure of it, such as age(x),", start.position)
        case Constant(name):
            return Measure(name, ())
        case _:
            return operand
