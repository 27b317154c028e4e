"""Rules as first-order formulas about one party in one case.

An act has four statuses, and for each of its measures a least and a most that are allowed.
"""

from fractions import Fraction

from auditor.meaning.nouns import name_of
from auditor.meaning.quantities import Quantity
from auditor.meaning.rules import Act, Condition, Definition, Mode, Rule
from grammars.logic.build import all_of, any_of, for_all, implies, negate
from grammars.logic.tree import Compare, Formula, Measure, Number, Operator, Relation, Truth, Variable

CASE = Variable("x")
MODE_WORDS: dict[Mode, str] = {"must": "must", "mustnot": "must not", "may": "may", "neednot": "need not"}
_UNLIMITED = Fraction(10**12)
_LEAST_STEP = Fraction(1, 10**6)


def always(formula: Formula) -> Formula:
    return for_all([CASE], formula)


def atom(text: str) -> Formula:
    return Relation(name_of(text), (CASE,)) if text else Truth(True)


def status(mode: Mode, act: Act) -> Formula:
    return Relation(f"{MODE_WORDS[mode]}: {name_of(act.text)}", (CASE,))


def size(condition: Condition) -> Measure:
    assert condition.quantity
    is_age = condition.quantity.dimension == "age"
    return Measure("age" if is_age else f"{name_of(condition.text)} ({condition.quantity.axis})", (CASE,))


def allowed_range(act: Act, bound: Quantity) -> tuple[Measure, Measure]:
    name = f"{name_of(act.text)} ({bound.axis})"
    return Measure(f"least: {name}", (CASE,)), Measure(f"most: {name}", (CASE,))


def condition_formula(condition: Condition) -> Formula:
    formula = atom(condition.text)
    if condition.quantity:
        formula = all_of(_compare(size(condition), *comparison) for comparison in condition.quantity.open_ended)
    return formula if condition.holds else negate(formula)


def conjunction(conditions: tuple[Condition, ...]) -> Formula:
    return all_of(map(condition_formula, conditions))


def trigger(rule: Rule) -> Formula:
    exempt = any_of(conjunction(exemption.conditions) for exemption in rule.exemptions)
    return all_of([atom(rule.party), conjunction(rule.conditions), negate(exempt)])


def effect(rule: Rule) -> Formula:
    """What holds of the act wherever the rule applies."""
    if not rule.bounds:
        return status(rule.mode, rule.act)
    test = _confined if rule.mode in ("must", "neednot") else _reaches
    numbers = all_of(test(rule.act, bound) for bound in rule.bounds)
    if rule.mode in ("mustnot", "neednot"):
        return negate(numbers)
    granted = [_granted(rule, bound) for bound in rule.bounds if rule.mode == "may"]
    return all_of([status(rule.mode, rule.act), numbers, *granted])


def rule_formula(rule: Rule) -> Formula:
    return always(implies(trigger(rule), effect(rule)))


def definition_formula(definition: Definition) -> Formula:
    broad = atom(definition.broad) if definition.holds else negate(atom(definition.broad))
    return always(implies(all_of([atom(definition.narrow), conjunction(definition.conditions)]), broad))


def axioms(rule: Rule) -> Formula:
    """What the modes mean, for this rule's act."""
    must, mustnot, may, neednot = (status(mode, rule.act) for mode in MODE_WORDS)
    ranges = (Compare("<=", *allowed_range(rule.act, bound)) for bound in rule.bounds)
    return always(
        all_of(
            [
                implies(must, all_of([may, negate(neednot)])),
                implies(mustnot, all_of([neednot, negate(may)])),
                implies(may, all_of(ranges)),
            ]
        )
    )


def nothing_else_limits(rule: Rule) -> Formula:
    """That every value within a rule's own bounds is allowed: "within 30 days" allows day 20."""
    ends: list[Formula] = []
    for bound in rule.bounds if rule.mode in ("must", "may") else ():
        least, most = allowed_range(rule.act, bound)
        comparisons = bound.open_ended if rule.mode == "may" else bound.comparisons
        low = [value + _LEAST_STEP * (operator == ">") for operator, value in comparisons if "<" not in operator]
        high = [value - _LEAST_STEP * (operator == "<") for operator, value in comparisons if ">" not in operator]
        ends += [
            _compare(least, "<=", max(low, default=-_UNLIMITED)),
            _compare(most, ">=", min(high, default=_UNLIMITED)),
        ]
    return all_of(ends)


def _confined(act: Act, bound: Quantity) -> Formula:
    """Every allowed value is within the bound."""
    least, most = allowed_range(act, bound)
    low = [_compare(least, ">" if op == ">" else ">=", value) for op, value in bound.comparisons if "<" not in op]
    high = [_compare(most, "<" if op == "<" else "<=", value) for op, value in bound.comparisons if ">" not in op]
    return all_of(low + high)


def _reaches(act: Act, bound: Quantity) -> Formula:
    """Some allowed value is within the bound."""
    least, most = allowed_range(act, bound)
    low = [_compare(most, ">" if op == ">" else ">=", value) for op, value in bound.open_ended if "<" not in op]
    high = [_compare(least, "<" if op == "<" else "<=", value) for op, value in bound.open_ended if ">" not in op]
    return all_of(low + high)


def _granted(rule: Rule, bound: Quantity) -> Formula:
    """Both "may ... up to five" and "is entitled to five" allow five and no more."""
    least, most = allowed_range(rule.act, bound)
    return all_of(
        _compare(least if operator == ">=" else most, "=", value)
        for operator, value in bound.comparisons
        if operator in ("<=", ">=") or (operator == "=" and rule.entitlement and not bound.onwards)
    )


def _compare(measure: Measure, operator: Operator, value: Fraction) -> Formula:
    return Compare(operator, measure, Number(value))
