"""The table of example formulas that the logic tests share, and a source of random ones."""

import random
from dataclasses import dataclass
from fractions import Fraction

import pytest

from grammars.logic.tree import (
    And,
    Compare,
    Constant,
    Equals,
    Exists,
    ForAll,
    Iff,
    Implies,
    Measure,
    Not,
    Number,
    Or,
    Relation,
    Truth,
    Variable,
    Xor,
)


@dataclass(frozen=True)
class Example:
    symbols: str
    ascii: str
    status: str
    english: str


EXAMPLES = [
    Example(
        "∀x (member(x) → see(x, ann))",
        "forall x. member(x) -> see(x, ann)",
        "sat",
        "For every x, if “member” is true of x, then “see” is true of x and ann.",
    ),
    Example(
        "∀x P(x) ∧ ¬P(a)", "forall x P(x) & ~P(a)", "unsat", "(for every x, “P” is true of x) and “P” is not true of a."
    ),
    Example(
        "∀x ∃y (x ≠ y)",
        "forall x exists y (x != y)",
        "sat",
        "For every x, there is some y such that x is not the same as y.",
    ),
    Example(
        "¬∃x ∃y (x = y)",
        "!exists x y: x == y",
        "unsat",
        "There is no x such that there is some y such that x is the same as y.",
    ),
    Example("p ⊕ p", "p xor p", "unsat", "Either “p” is true or “p” is true, but not both."),
    Example(
        "p ∨ (q ∧ r) ↔ ⊥",
        "p | q & r <-> false",
        "sat",
        "(“p” is true or (“q” is true and “r” is true)) if and only if (this is never true).",
    ),
    Example("p → (q → p)", "p => q implies p", "sat", "If “p” is true, then if “q” is true, then “p” is true."),
    Example(
        "days(a) ≤ 1/3 ∧ days(a) > 0.5",
        "days(a) <= 2/6 and days(a) > 1/2",
        "unsat",
        "The “days” of a is at most 1/3 and the “days” of a is more than 0.5.",
    ),
    Example(
        "fee() > -1 ∧ fee() < 0", "fee>-1 && fee<0", "sat", "The “fee” is more than -1 and the “fee” is less than 0."
    ),
    Example(
        '¬"must: lock screen"(ann)',
        'not "must: lock screen"(ann)',
        "sat",
        "It is not true that “ann must lock screen”.",
    ),
    Example('∀x ("x" = x)', 'forall x ["x" = x]', "sat", "For every x, x is the same as x."),
    Example(
        "a ∧ ¬a(a) ∧ a(a) = 2",
        "a & ~a(a) & a(a) = 2.0",
        "sat",
        "“a” is true and “a” is not true of a and the “a” of a is exactly 2.",
    ),
    Example('Won("o’neil", "2000")', "Won(o’neil, 2000)", "sat", "“Won” is true of o’neil and 2000."),
]

AWKWARD_NAMES = [
    "x", "", " ", "and", "true", "forall", "Thing", "a b", "a|b", "a%7C%b", "a\\", '"', "é", "日本", "😀", "x/c",
    "1", "?x", "@a", ".a", "%%@a", "a·b", "two\nlines", "\x00", "\x1b[0m", "\ud800", "; (exit)", "∀",
]  # fmt: skip


class RandomFormulas:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def awkward(self):
        """Every node kind, with free and shadowed variables and names that need escaping."""
        names = self.random.sample(AWKWARD_NAMES, 3)
        pick = self.random.choice

        def terms(count):
            return tuple(pick([Constant, Variable])(pick(names)) for _ in range(count))

        def numeric():
            number = Number(Fraction(self.random.randint(-999, 999), pick([1, 3, 8, 10**40])))
            return pick([number, Measure(pick(names), terms(pick([0, 1, 2])))])

        def atom():
            comparison = Compare(pick(["<", "<=", "=", ">=", ">"]), numeric(), numeric())
            relation = Relation(pick(names), terms(pick([0, 1, 2])))
            return pick([relation, relation, Equals(*terms(2)), comparison, Truth(pick([True, False]))])

        return self.grow(4, atom, [Variable(name) for name in names])

    def monadic(self):
        """A formula over P, Q and one constant. If such formulas have a model, four things are enough."""
        x, y = Variable("x"), Variable("y")
        pick = self.random.choice
        body = self.grow(2, lambda: Relation(pick("PQ"), (pick([x, x, y, Constant("a")]),)), [x, y])
        return pick([ForAll, Exists])(x, pick([ForAll, Exists])(y, body))

    def grow(self, depth, atom, variables):
        kind = self.random.choice([None, Not, And, Or, Xor, Implies, Iff, ForAll, Exists]) if depth else None
        if kind is None:
            return atom()

        def child():
            return self.grow(depth - 1, atom, variables)

        if kind in (And, Or):
            return kind(tuple(child() for _ in range(self.random.randint(2, 3))))
        if kind in (ForAll, Exists):
            return kind(self.random.choice(variables), child())
        return Not(child()) if kind is Not else kind(child(), child())


@pytest.fixture(params=EXAMPLES, ids=lambda example: example.ascii)
def example(request):
    return request.param


@pytest.fixture
def awkward_names():
    return AWKWARD_NAMES


@pytest.fixture
def random_formulas():
    return RandomFormulas(seed=1)
