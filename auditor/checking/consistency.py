"""Whether the sentences can all be true, and findings that need a chain of plain statements."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from auditor.checking.conflicts import finding_id
from auditor.checking.facts import Facts, check_formulas
from auditor.checking.theory import Theory
from auditor.documents.document import Sentence
from auditor.meaning.english import case_in_english
from auditor.meaning.norms import axioms, effect, rule_formula
from auditor.meaning.nouns import name_of
from auditor.results import Finding
from auditor.solving.solver import GaveUp
from grammars.logic.build import all_of
from grammars.logic.tree import Formula


class Consistency(NamedTuple):
    findings: list[Finding]
    satisfiable: bool | None
    undecided: list[tuple[str, ...]]


def consistency(theory: Theory, known: Sequence[Finding]) -> Consistency:
    """`known` findings are not reported again, alone or inside a longer chain."""
    facts = Facts({sentence: all_of(made.facts) for sentence, made in theory.meanings.items() if made.facts})
    causes = [set(finding.sentences[:2]) for finding in known if finding.kind != "redundant"]
    findings: list[Finding] = []
    undecided: list[tuple[str, ...]] = []
    satisfiable: bool | None = True

    def report(core: list[Sentence], summary: str, case: str, smtlib: str) -> None:
        ids = tuple(sentence.id for sentence in core)
        if not any(cause <= set(ids) for cause in causes) and not any(
            theory.overrides(*pair) for pair in permutations(core, 2)
        ):
            causes.append(set(ids))
            findings.append(Finding(finding_id("conflict", core), "conflict", ids, summary, case, smtlib=smtlib))

    for group in facts.groups():
        try:
            clashing: set[Sentence] = set()
            for core in facts.clashes(group):
                satisfiable = False
                clashing.update(core)
                report(core, "These sentences cannot all be true.", "", facts.smtlib(core))
            for sentence, core, case in () if clashing else facts.impossible_cases(group):
                summary = "These sentences cannot all be true of a case that one of them describes."
                shown = [case_in_english(rule.party, rule.conditions) for rule in theory.meanings[sentence].rules]
                report(core, summary, next(iter(shown), ""), facts.smtlib(core, case))
        except GaveUp:
            satisfiable = satisfiable and None
            undecided.append(tuple(sentence.id for sentence in group))
    return Consistency(findings, satisfiable and _with_rules(theory), undecided)


def _with_rules(theory: Theory) -> bool | None:
    """Whether the binding rules hold together with the facts, with no case assumed and no links."""
    rules = [rule for made in theory.meanings.values() for rule in made.binding]
    effects: dict[str, set[Formula]] = defaultdict(set)
    for rule in rules:
        effects[name_of(rule.act.text)].add(effect(rule))
    # A rule that is alone on its act, with at most one number, can always be met.
    shared = [
        rule
        for rule in rules
        if len(effects[name_of(rule.act.text)]) > 1 or sum(len(bound.comparisons) for bound in rule.bounds) > 1
    ]
    if not shared:
        return True
    facts = [formula for made in theory.meanings.values() for formula in made.facts]
    outcome = check_formulas(
        tuple(dict.fromkeys([*facts, *map(rule_formula, shared), *map(axioms, shared)])), minimise=False
    )
    return None if outcome.status == "unknown" else outcome.status == "sat"
