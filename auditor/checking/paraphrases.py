"""Grounds for and against a claim whose parts match no rule, from the sentences that the judge relates it to."""

from dataclasses import replace
from functools import partial
from itertools import accumulate

from auditor.checking.clauses import clause_clash, clause_entailment, matching_rules
from auditor.checking.context import definitions_needed, judge_sentences, kept_apart, words_judged
from auditor.checking.theory import Stated, Theory
from auditor.checking.weighing import Ground, prevailing
from auditor.documents.document import Sentence
from auditor.linking.clauses import modes_clash
from auditor.linking.descriptions import is_bare_fact
from auditor.meaning.interpret import Interpretation
from auditor.meaning.pronouns import with_antecedents
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

NEAREST_SENTENCES = 10
# Fewer where they are long, since the judge takes about a second for 1,200 words.
MOST_WORDS = 400
# The judge sees false contradictions far more often than false entailments, above all in sentences off the point.
NEAREST_OPPONENTS = 3
FOLLOWS, FOLLOWS_FROM_A_FACT, AT_ODDS = 0.5, 0.8, 0.8
# What it takes to answer "conflicting" once a surer judgement stands.
RIVAL = 0.97


def weigh_paraphrases(sentence: Sentence, claim: Interpretation, theory: Theory) -> tuple[Ground | None, Ground | None]:
    asked = [rule for rule in with_antecedents(claim.rules or claim.rules_of_some, None) if rule.origin != "converse"]
    if not asked:
        return None, None
    sides: dict[bool, list[Ground]] = {True: [], False: []}
    for sureness, source, follows in _judged(sentence, claim, theory):
        rivals = [stated.sentence for stated, _ in sides[not follows]]
        if sureness < RIVAL and any(not theory.overrides(source, rival) for rival in rivals):
            continue
        if ground := _ground(source, asked, follows, theory):
            cited = definitions_needed(source, sentence, "entailment" if follows else "contradiction", theory)
            sides[follows].append((ground[0], replace(ground[1], definitions=cited)))
    return prevailing(asked[0], sides[True], sides[False], theory)


def _judged(sentence: Sentence, claim: Interpretation, theory: Theory) -> list[tuple[float, Sentence, bool]]:
    """How sure the judge is, of which sentence, and whether the claim follows from it or clashes; surest first."""
    (near,) = theory.sentence_index.near([sentence], theory.rules_of, NEAREST_SENTENCES)
    sources = [
        one for one in near if not kept_apart(one, sentence, theory) and not _is_for_logic(claim, theory.meanings[one])
    ]
    words_before = accumulate((words_judged(one, sentence, theory) for one in sources), initial=0)
    sources = [one for one, words in zip(sources, words_before, strict=False) if words < MOST_WORDS]
    found = []
    for source, judgement in zip(sources, judge_sentences([(one, sentence) for one in sources], theory), strict=True):
        are_facts = claim.all_plain and not theory.meanings[source].binding
        if judgement.entailment >= (FOLLOWS_FROM_A_FACT if are_facts else FOLLOWS):
            found.append((judgement.entailment, source, True))
        elif judgement.contradiction >= AT_ODDS and source in near[:NEAREST_OPPONENTS]:
            found.append((judgement.contradiction, source, False))
    return sorted(found, key=lambda one: -one[0])


def _is_for_logic(claim: Interpretation, source: Interpretation) -> bool:
    """Z3 has had its say on plain statements, and the judge cannot be trusted with their "or", "if" and names."""
    if not claim.all_plain or source.binding:
        return False
    if any(not set(content(name)) & set(source.wording) for name in claim.names):
        return True
    if not source.all_plain:
        return False
    rules = (*claim.rules, *source.rules)
    # Two short facts that differ in a word are different facts: "red" does not rule out "rough".
    are_bare = all(is_bare_fact(rule) and len(content(rule.act.text)) <= 2 for rule in rules)
    needs_a_step = bool(claim.names) and any(rule.conditions for rule in rules)
    offers_a_choice = source.wording.count("or") > claim.wording.count("or") and bool(claim.names)
    return are_bare or needs_a_step or offers_a_choice or not claim.rules_say_all or not source.rules_say_all


def _ground(source: Sentence, asked: list[Rule], follows: bool, theory: Theory) -> Ground | None:
    """Each clause of the claim must follow, but one that clashes is enough."""
    is_binding = any(rule.strength == "binding" for rule in asked)
    rules = [rule for rule in theory.rules_of[source] if rule.strength != "advice" or not is_binding]
    prove = clause_entailment if follows else partial(clause_clash, is_claim=True)
    grounds: list[Ground] = []
    for claims in [[one] for one in asked if one.origin == "stated"] if follows else [asked]:
        # The plainest link first: one act, which the two force alike or oppositely.
        pairs = sorted(matching_rules(rules, claims, theory), key=lambda pair: modes_clash(*pair) == follows)
        proofs = ((rule, prove(rule, claim, theory)) for rule, claim in pairs)
        if not (ground := next(((Stated(source, rule), proof) for rule, proof in proofs if proof), None)):
            return None
        grounds.append(ground)
    links = tuple(link for _, proof in grounds for link in proof.links)
    return (grounds[0][0], replace(grounds[0][1], links=links)) if grounds else None
