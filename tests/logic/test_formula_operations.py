from grammars.logic.build import all_of, any_of, exists, for_all, implies, negate
from grammars.logic.parser import parse_formula as parse
from grammars.logic.tree import Constant, Truth, Variable
from grammars.logic.walk import atoms, constants, free_variables, substitute, symbols

x, y, z = map(Variable, "xyz")
p, q, r = map(parse, "pqr")
TRUE, FALSE = Truth(True), Truth(False)


def test_joins_flatten_and_simplify():
    assert all_of([p, TRUE, parse("q & (r & p)")]) == parse("p & q & r")
    assert any_of([FALSE, parse("p & q"), parse("q | r")]) == parse("p & q | q | r")
    assert [all_of([]), all_of([p]), all_of([p, FALSE])] == [TRUE, p, FALSE]
    assert [any_of([]), any_of([p]), any_of([p, TRUE])] == [FALSE, p, TRUE]


def test_negation_and_implication_simplify():
    assert [negate(negate(p)), negate(TRUE)] == [p, FALSE]
    assert [implies(TRUE, p), implies(FALSE, p), implies(p, TRUE), implies(p, FALSE)] == [p, TRUE, TRUE, parse("~p")]
    assert implies(p, q) == parse("p -> q")


def test_quantifiers_skip_unused_variables():
    assert for_all([y, z, x, y], parse("R(?x, ?y)")) == parse("∀y ∀x R(x, y)")
    assert exists([x], p) == p


def test_walks_reach_measures_and_equalities():
    formula = parse("∀x (P(x) → fee(a, ?y) < 3 ∨ b = ?z)")
    assert list(atoms(formula)) == [parse("P(?x)"), parse("fee(a, ?y) < 3"), parse("b = ?z")]
    assert free_variables(formula) == {y, z}
    assert constants(formula) == {Constant("a"), Constant("b")}
    assert symbols(formula) == {"P", "fee"}


def test_substitution_is_simultaneous_and_leaves_bound_variables():
    assert substitute(parse("f(?x) < f(?y) ∧ ∃x P(x)"), {x: y, y: x}) == parse("f(?y) < f(?x) ∧ ∃x P(x)")


def test_substitution_avoids_capture():
    assert substitute(parse("∀y R(?x, y, ?y1)"), {x: y}) == parse("∀y2 R(?y, y2, ?y1)")
