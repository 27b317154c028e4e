from itertools import combinations

import z3

from auditor.solving.solver import Prover
from grammars.logic.parser import parse_formula
from grammars.logic.smtlib import to_smtlib
from grammars.logic.tree import And, Constant, Equals, Not, Or


def run(script):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), script).strip()


def test_examples_get_their_verdict_both_ways(example):
    formula = parse_formula(example.symbols)
    assert run(to_smtlib([("S1", formula)])) == Prover({"S1": formula}).check().status == example.status


def test_scripts_agree_with_the_prover(random_formulas):
    verdicts = set()
    for _ in range(40):
        formulas = [random_formulas.awkward() for _ in range(3)]
        status = Prover({}).check(formulas).status
        assert run(to_smtlib([("same name", formula) for formula in formulas])) == status
        verdicts.add(status)
    assert verdicts == {"sat", "unsat"}


def test_different_names_stay_different(awkward_names):
    apart = And(tuple(Not(Equals(Constant(a), Constant(b))) for a, b in combinations(awkward_names, 2)))
    assert run(to_smtlib([("apart", apart)])) == "sat"


def test_labels_and_comments_stay_text(awkward_names):
    comments = {name: f"{name}\n(assert false)\r(assert false)" for name in awkward_names}
    script = to_smtlib([(name, And(())) for name in awkward_names], comments)
    assert "; (assert false)" in script
    assert run(script) == "sat"


def test_an_empty_disjunction_is_false():
    assert run(to_smtlib([("none", Or(()))])) == "unsat"
