"""Two rules compared as whole clauses, where the judge has related their sentences.

The judge's word is one link, and proves nothing until Z3 finds that the forces and numbers of the readings bear it out.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from auditor.checking.cases import Case
from auditor.checking.proof import Proof, refute
from auditor.checking.theory import Theory
from auditor.linking.clauses import as_clauses, clashing_links, following_links, threshold_links
from auditor.linking.descriptions import described
from auditor.meaning.english import case_in_english
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

_NEARLY_BEST, _MOST_PAIRS = 0.08, 3


def matching_rules(ones: Sequence[Rule], others: Sequence[Rule], theory: Theory) -> list[tuple[Rule, Rule]]:
    """The clauses of two sentences that are most alike, best first, with what an "only" or "except" adds to them."""
    own, theirs = ([rule for rule in rules if rule.origin in ("stated", "fragment")] for rules in (ones, others))
    if not own or not theirs:
        return []
    vectors = [theory.matcher.language.embed([_wording(rule) for rule in rules]) for rules in (own, theirs)]
    scores = (vectors[0] @ vectors[1].T).round(2).flatten().tolist()
    ranked = sorted(zip(scores, product(own, theirs), strict=True), key=lambda scored: -scored[0])
    best = [pair for score, pair in ranked[:_MOST_PAIRS] if score >= ranked[0][0] - _NEARLY_BEST]
    return [pair for a, b in best for pair in product(_with_implied(a, ones), _with_implied(b, others))]


def _with_implied(stated: Rule, rules: Sequence[Rule]) -> list[Rule]:
    implied = [one for one in rules if one.origin in ("only", "converse") and one.act.verb == stated.act.verb]
    return [stated, *implied[:2]]


def clause_clash(rule: Rule, other: Rule, theory: Theory, is_claim: bool = False) -> Proof | None:
    if _is_exempt(other, rule, theory) or (not is_claim and _is_exempt(rule, other, theory)):
        return None
    one, two = as_clauses(rule, other, theory.matcher)
    links = [*clashing_links(one, two), *threshold_links(one, two, theory.matcher)]
    own_case = is_claim and two.mode != "mustnot"
    conditions = two.conditions if own_case else one.conditions + two.conditions
    case = Case(two, two, conditions, two.exemptions if own_case else one.exemptions + two.exemptions)
    proof = refute(case, one, two, links, theory.background)
    return proof and replace(proof, case=case_in_english(other.party or rule.party, rule.conditions + other.conditions))


def clause_entailment(rule: Rule, claim: Rule, theory: Theory) -> Proof | None:
    one, two = as_clauses(rule, claim, theory.matcher)
    links = [*following_links(one, two), *threshold_links(one, two, theory.matcher)]
    case = Case(two, two, two.conditions, two.exemptions)
    return refute(case, one, two, links, theory.background, deny_other=True)


def _is_exempt(case: Rule, rule: Rule, theory: Theory) -> bool:
    """Whether `case` names, word for word, an exception to `rule`."""
    plain = (one.conditions for one in rule.exemptions if not one.only and one not in case.exemptions)
    worded = (
        content(" ".join(one.text for one in parts))
        for parts in plain
        if all(one.holds and not one.quantity for one in parts)
    )
    return any(stems and theory.matcher.says(described(case), stems) for stems in worded)


def _wording(rule: Rule) -> str:
    return " ".join(filter(None, [*described(rule), *(bound.text for bound in rule.bounds)]))
