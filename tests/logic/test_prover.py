from itertools import combinations

from auditor.solving.pruning import needed
from auditor.solving.solver import Outcome, Prover
from grammars.logic.parser import parse_formula as parse
from grammars.logic.tree import And, Constant, Exists, ForAll, Iff, Implies, Not, Or, Relation, Xor

# Without equality, two things with the same properties cannot be told apart, so these are all the worlds there are.
KINDS = ["", "P", "Q", "PQ"]
WORLDS = [(things, a) for size in range(1, 5) for things in combinations(KINDS, size) for a in things]
NEEDS_INFINITY = "∀x ∃y R(x, y) ∧ ∀x ¬R(x, x) ∧ ∀x, y, z (R(x, y) ∧ R(y, z) → R(x, z))"


def holds(formula, things, values):
    def value(part):
        return holds(part, things, values)

    match formula:
        case Relation(name, (term,)):
            return name in values[term]
        case Not(body):
            return not value(body)
        case And(parts):
            return all(map(value, parts))
        case Or(parts):
            return any(map(value, parts))
        case Xor(left, right):
            return value(left) != value(right)
        case Iff(left, right):
            return value(left) == value(right)
        case Implies(condition, consequence):
            return not value(condition) or value(consequence)
        case ForAll(variable, body):
            return all(holds(body, things, values | {variable: thing}) for thing in things)
        case Exists(variable, body):
            return any(holds(body, things, values | {variable: thing}) for thing in things)
    raise AssertionError(formula)


def by_brute_force(formulas):
    def satisfiable(keys):
        return any(all(holds(formulas[key], things, {Constant("a"): a}) for key in keys) for things, a in WORLDS)

    if satisfiable(formulas):
        return Outcome("sat")
    core = set(formulas)
    for key in reversed(formulas):
        if not satisfiable(core - {key}):
            core.remove(key)
    return Outcome("unsat", tuple(sorted(core)))


def prover(*texts, **options):
    return Prover(dict(enumerate(map(parse, texts))), **options)


def test_verdicts_and_cores_match_brute_force(random_formulas):
    core_sizes = set()
    for _ in range(80):
        formulas = {key: random_formulas.monadic() for key in range(6)}
        outcome = Prover(formulas, rlimit=100_000).check()
        assert outcome == by_brute_force(formulas)
        core_sizes.add(len(outcome.core))
    assert core_sizes >= {0, 1, 2, 3}


def test_pruning_loses_no_contradiction(random_formulas):
    dropped = 0
    for _ in range(300):
        formulas = [random_formulas.monadic() for _ in range(3)]
        kept = {index: formulas[index] for index in needed(formulas)}
        assert by_brute_force(kept) == by_brute_force(dict(enumerate(formulas)))
        dropped += len(formulas) - len(kept)
    assert dropped > 100


def test_pruning_drops_a_circle_that_leads_nowhere():
    assert needed([parse(text) for text in ("∀x (P(x) ↔ Q(x))", "P(a)", "R(a)", "¬R(a)")]) == [2, 3]


def test_earlier_assumptions_are_preferred_to_a_shorter_proof():
    rules = prover("p", "p -> q", "q")
    assert rules.check([parse("~q")]) == Outcome("unsat", (0, 1))
    assert rules.check([parse("~q")], without={0}) == Outcome("unsat", (2,))
    assert rules.check([parse("~q")], without={0, 2}) == Outcome("sat")
    assert rules.check([parse("r & ~r")]) == Outcome("unsat", ())
    assert rules.check() == Outcome("sat")


def test_an_unminimised_core_still_clashes():
    rules = prover("∀x (P(x) → days(x) ≤ 30)", "q", "∀x (P(x) → days(x) ≥ 45)")
    outcome = rules.check([parse("P(a)")], minimise=False)
    assert outcome.status == "unsat"
    assert {0, 2} <= set(outcome.core)


def test_undecided_is_never_sat():
    assert prover(NEEDS_INFINITY, rlimit=20_000).check() == Outcome("unknown")
    assert prover("∀x (P(x) → Q(x))", "P(a)", "¬Q(a)", rlimit=1).check() == Outcome("unknown")


def test_an_assumption_stays_if_its_recheck_is_undecided():
    assert prover(NEEDS_INFINITY, "R(a, a)", rlimit=20_000).check() == Outcome("unsat", (0, 1))


def test_a_hard_bystander_does_not_enlarge_the_core():
    rules = prover(f"p -> ({NEEDS_INFINITY})", "p", "p -> q", "~q", rlimit=20_000)
    assert rules.check() == Outcome("unsat", (1, 2, 3))


def test_rules_that_keep_asking_for_individuals_are_found_satisfiable():
    chain = [f"∀x (P{n}(x) → ∃y (P{(n + 1) % 3}(y) ∧ R(x, y) ∧ ∃z (P{n}(z) ∧ S(y, z))))" for n in range(3)]
    assert prover(*chain, "∀x (P1(x) → days(x) > 3)", "P0(a)", rlimit=100_000).check() == Outcome("sat")


def test_earlier_questions_do_not_change_an_outcome(random_formulas):
    rules = Prover({key: random_formulas.monadic() for key in range(4)}, rlimit=1500)
    questions = [[random_formulas.monadic()] for _ in range(15)]
    forwards = [rules.check(question, minimise=False) for question in questions]
    assert [rules.check(question, minimise=False) for question in reversed(questions)] == forwards[::-1]


def test_a_clash_between_quantified_xor_and_iff_is_proved():
    assert prover("∀x (Q(a) ⊕ P(x))", "r", "∀x (P(x) ↔ Q(x))", rlimit=50_000).check() == Outcome("unsat", (0, 2))
