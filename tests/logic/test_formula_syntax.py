import pickle

import pytest

from grammars.logic.english import formula_in_english
from grammars.logic.parser import NESTING_LIMIT, FormulaError, parse_formula
from grammars.logic.smtlib import expression
from grammars.logic.symbols import print_formula
from grammars.logic.tree import And, Constant, ForAll, Implies, Or, Relation, Variable


def test_examples_parse_and_print(example):
    formula = parse_formula(example.symbols)
    assert parse_formula(example.ascii) == formula
    assert print_formula(formula) == example.symbols
    assert formula_in_english(formula) == example.english


def test_printed_formulas_read_back(random_formulas):
    for _ in range(400):
        formula = random_formulas.awkward()
        text = print_formula(formula)
        assert text.isprintable()
        assert parse_formula(text) == formula


def test_a_name_outside_its_quantifier_is_a_constant():
    x = Variable("x")
    expected = Implies(ForAll(x, Relation("P", (x,))), Relation("Q", (Constant("x"),)))
    assert parse_formula("∀x P(x) → Q(x)") == expected


def test_joins_of_under_two_parts_print_as_their_meaning():
    assert print_formula(Implies(And(()), Or((Or(()),)))) == "⊤ → ⊥"


@pytest.mark.parametrize(
    ("text", "position"),
    [("", 0), ("P(a", 3), ("P(a) Q(a)", 5), ("(p]", 2), ("p ∧", 3), ("∀ (p)", 2), ('P("a)', 2), ("p $ q", 2),
     ("∀x (x < 3)", 4), ("f(a) < 1/0", 7), ("P(f(a))", 3), ("5", 1), ('"a\\q"', 2)],
)  # fmt: skip
def test_errors_point_at_the_fault(text, position):
    with pytest.raises(FormulaError) as caught:
        parse_formula(text)
    assert pickle.loads(pickle.dumps(caught.value)).position == position


@pytest.mark.parametrize("opening", ["(", "¬", "∀x ", "p → ", "p ⊕ "])
def test_nesting_is_limited(opening):
    with pytest.raises(FormulaError, match="Nested"):
        parse_formula(opening * 2000 + "p")


def test_the_deepest_formula_allowed_can_be_used():
    depth = NESTING_LIMIT - 1
    formula = parse_formula("(" * depth + "p" + " ∧ a ∨ b ⊕ c → d ↔ e)" * depth)
    assert print_formula(formula).count("↔") == depth
    assert formula_in_english(formula).count("only if") == depth
    assert expression(formula).count("xor") == depth
