"""The question that Z3 answers about two rules: can they hold in one case, given the links between them?"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from auditor.checking.cases import Case
from auditor.checking.theory import Background
from auditor.linking.circumstances import THE_CASE
from auditor.linking.matcher import Assumption
from auditor.meaning import norms
from auditor.meaning.english import case_in_english
from auditor.meaning.rules import Definition, Rule
from auditor.results import Link
from auditor.solving.solver import GaveUp, Prover
from grammars.logic.build import all_of, negate
from grammars.logic.smtlib import to_smtlib
from grammars.logic.tree import Constant, ForAll, Formula
from grammars.logic.walk import substitute

_WITNESS = Constant("the case")


@dataclass(frozen=True)
class Proof:
    definitions: frozenset[str]
    """The texts of the other sentences that it uses."""
    links: tuple[Link, ...]
    case: str
    smtlib: str


def refute(
    case: Case,
    rule: Rule,
    other: Rule,
    links: Iterable[Assumption],
    background: Background,
    definitions: Sequence[tuple[str, Definition]] = (),
    deny_other: bool = False,
) -> Proof | None:
    """A proof that needs both rules, that they cannot hold in the case; or that `rule` cannot while `other` fails."""
    rules: Mapping[str, Rule] = {"rule": rule} if deny_other else {"first rule": rule, "second rule": other}
    assumptions: dict[Hashable, Formula] = {one: norms.definition_formula(one[1]) for one in definitions}
    assumptions |= {one: one.formula for one in links if one.link not in background.rejected}
    # Last, so that they are the first to be dropped from a core where the case itself is impossible.
    assumptions |= {name: norms.rule_formula(one) for name, one in rules.items()}
    facts = [THE_CASE, norms.atom(case.party.party), norms.conjunction(case.conditions)]
    if deny_other:
        facts += [negate(norms.effect(other)), *[norms.nothing_else_limits(rule)] * (other.mode == "may")]
    facts += [negate(norms.conjunction(exemption.conditions)) for exemption in case.outside]
    given = [substitute(all_of(facts), {norms.CASE: _WITNESS}), *map(norms.axioms, (rule, other))]

    prover = Prover({key: _of_witness(formula) for key, formula in assumptions.items()})
    outcome = prover.check([_of_witness(formula) for formula in given])
    if outcome.status == "unknown":
        raise GaveUp
    if not rules.keys() <= set(outcome.core):
        return None
    used = [key for key in outcome.core if isinstance(key, Assumption)]
    cited = frozenset(key[0] for key in outcome.core if isinstance(key, tuple))
    named = [(key if isinstance(key, str) else "assumption", assumptions[key]) for key in outcome.core]
    return Proof(
        cited.union(*(one.definitions for one in used)),
        tuple(dict.fromkeys(background.as_shown(one.link) for one in used)),
        case_in_english(case.party.party, case.conditions),
        to_smtlib([*named, ("case", given[0]), ("modes", all_of(given[1:]))]),
    )


def _of_witness(formula: Formula) -> Formula:
    """Every formula here is about one case, so Z3 needs only its instance for the witness."""
    return substitute(formula.body, {formula.variable: _WITNESS}) if isinstance(formula, ForAll) else formula
