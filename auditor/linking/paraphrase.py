"""A last resort where two rules share too few words for their parts to be matched one by one.

The judge is asked about the whole sentences, which it does well only when they are true paraphrases. So near-copies
with one word swapped, and sentences about different parties, never get here.
"""

from auditor.linking.acts import same_act
from auditor.linking.descriptions import as_sentence, described, is_bare_fact
from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.linking.measures import could_measure_the_same, range_links
from auditor.meaning.norms import always, atom
from auditor.meaning.rules import Rule
from auditor.meaning.words import content
from grammars.logic.build import all_of, implies
from grammars.logic.tree import Formula

CLOSE = 0.55
_JUDGED = Match("judge")


def could_be_paraphrases(one: Rule, other: Rule, texts: tuple[str, str], matcher: Matcher) -> bool:
    if {one.origin, other.origin} - {"stated", "only"} or matcher.similarity(*texts) < CLOSE:
        return False
    if is_bare_fact(one) and is_bare_fact(other) and len(content(one.act.text)) < 4:
        return False
    own, theirs = (
        matcher.unsaid(described(b), content(" ".join(described(a)))) for a, b in ((one, other), (other, one))
    )
    shared = len(set(content(" ".join(described(one))))) - len(set(own))
    is_swap = (
        own
        and theirs
        and not matcher.unsaid([one.act.verb], content(other.act.verb)[:1])
        and shared >= min(len(own), len(theirs))
    )
    return not is_swap and not matcher.names_different_parties(*texts)


def acts_may_coincide(one: Rule, other: Rule, matcher: Matcher) -> bool:
    acts = [as_sentence("They", rule.act) for rule in (one, other)]
    return matcher.language.suggests(*acts) or matcher.language.suggests(*reversed(acts))


def paraphrase_links(rule: Rule, other: Rule, matcher: Matcher) -> list[Assumption]:
    pairs = [(a, b, _JUDGED) for a in rule.bounds for b in other.bounds if could_measure_the_same(a, b)]
    return [same_act(rule, other, _JUDGED), *range_links(rule, other, pairs, equal=True)]


def same_case(rule: Rule, claim: Rule, case: Formula) -> Assumption:
    """That a claim describes the party and conditions of the rule that it paraphrases. Numbers are left to Z3."""
    needed = [rule.party, *(one.text for one in rule.conditions if one.holds and not one.quantity)]
    left, right = (" ".join(filter(None, described(one))) for one in (claim, rule))
    return assume("narrower", left, right, _JUDGED, always(implies(case, all_of(map(atom, needed)))))
