"""Findings from pairs of rules."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from auditor.checking.comparison import Comparison, GaveUp, Proof
from auditor.checking.memo import Memo
from auditor.checking.references import directly_follows
from auditor.checking.retrieval import neighbours
from auditor.checking.theory import Stated, Theory
from auditor.documents.document import Sentence
from auditor.linking.descriptions import described
from auditor.linking.measures import same_dimension
from auditor.linking.paraphrase import acts_may_coincide
from auditor.meaning.english import rule_in_english
from auditor.meaning.rules import Rule
from auditor.meaning.words import content, stems_of
from auditor.results import Finding, Kind

LEAST_SIMILARITY = 0.45
_CLASHING = ({"must", "mustnot"}, {"may", "mustnot"}, {"must", "neednot"})
_EXCEPTIONAL = stems_of("emergency urgent law court subpoena")
_CONTRAST = re.compile(
    r"(?:however|but|nevertheless|nonetheless|exception|by exception|as an exception)\b", re.IGNORECASE
)


class RuleFindings(NamedTuple):
    findings: list[Finding]
    undecided: list[tuple[str, ...]]


def finding_id(kind: Kind, sentences: Iterable[Sentence], detail: str = "") -> str:
    words = sorted(" ".join(re.findall(r"\w+", sentence.text.lower())) for sentence in sentences)
    return hashlib.sha256("\n".join([kind, detail, *words]).encode()).hexdigest()[:8]


def rule_findings(theory: Theory, memo: Memo) -> RuleFindings:
    stated = [one for one in theory.rules if not one.rule.only_answers_claims]
    rules = [one.rule for one in stated]

    def is_wanted(one: int, other: int) -> bool:
        a, b = rules[one], rules[other]
        if stated[one].sentence is stated[other].sentence:  # its clauses qualify each other, unless flatly opposed
            return {a.mode, b.mode} in _CLASHING and replace(a, mode=b.mode) == b and not a.bounds
        return _could_clash(a, b, theory) or _could_repeat(a, b)

    pairs = {
        (min(a, b), max(a, b)) for a, b, _ in neighbours(rules, rules, theory.matcher, LEAST_SIMILARITY, is_wanted)
    }
    found: dict[str, tuple[tuple[int, ...], Finding]] = {}
    undecided: list[tuple[str, ...]] = []
    for one, other in [*((stated[a], stated[b]) for a, b in sorted(pairs)), *_twins(theory)]:
        if theory.overrides(one.sentence, other.sentence) or theory.overrides(other.sentence, one.sentence):
            continue
        try:
            finding = _compare(one, other, theory, memo)
        except GaveUp:
            undecided.append((one.sentence.id, other.sentence.id))
            continue
        if finding:
            is_advice = "advice" in (one.rule.strength, other.rule.strength)
            judged = sum(link.source == "judge" for link in finding.links)
            rank = (("conflict", "precedence", "redundant").index(finding.kind), is_advice, judged, bool(finding.links))
            key = finding_id("conflict", (one.sentence, other.sentence))  # one finding for two texts, whatever its kind
            if key not in found or rank < found[key][0]:
                found[key] = (rank, finding)
    return RuleFindings([finding for _, finding in sorted(found.values(), key=lambda ranked: ranked[0])], undecided)


def _twins(theory: Theory) -> Iterator[tuple[Stated, Stated]]:
    """Sentences that differ only in force are compared on one reading, in case the model grouped their words apart."""
    firsts: dict[tuple[str, ...], Stated] = {}
    for sentence, made in theory.meanings.items():
        if made.binding and len({rule.mode for rule in made.binding if rule.origin == "stated"}) == 1:
            first = firsts.setdefault(made.wording, Stated(sentence, made.binding[0]))
            if first.rule.mode != made.binding[0].mode:
                yield first, Stated(sentence, replace(first.rule, mode=made.binding[0].mode))


def carves_out(narrow: Rule, general: Rule, theory: Theory) -> bool:
    """Whether `narrow` is plainly meant as an exception, as an emergency clause is."""
    added = theory.matcher.unsaid(described(general), (one for phrase in described(narrow) for one in content(phrase)))
    return not _EXCEPTIONAL.isdisjoint(added) and not general.act.sweeping


def _could_clash(one: Rule, other: Rule, theory: Theory) -> bool:
    strengths, modes = {one.strength, other.strength}, {one.mode, other.mode}
    if "advice" in strengths and not modes <= {"must", "mustnot"}:
        return False  # what is advised against may still be allowed
    if "neednot" in modes and "practice" in strengths:
        return False  # what is done need not be a duty
    if _is_an_illustration(one) or _is_an_illustration(other):
        return False
    if modes in _CLASHING or any(same_dimension(a, b) for a in one.bounds for b in other.bounds):
        return True
    own, theirs = content(one.act.text), content(other.act.text)
    return "must" in modes and modes <= {"must", "may"} and theory.matcher.opposed(own, theirs)


def _is_an_illustration(rule: Rule) -> bool:
    """ "You work nine hours" holds of a situation that the text around it sets up."""
    return rule.party.lower() == "you" and rule.strength == "practice" and bool(rule.bounds) and not rule.act.thing


def _could_repeat(one: Rule, other: Rule) -> bool:
    are_stated = all(rule.strength == "binding" and rule.origin == "stated" for rule in (one, other))
    is_alike = one.mode == other.mode and bool(one.party) == bool(other.party)
    return are_stated and is_alike and content(one.act.text) == content(other.act.text) != ()


def _compare(one: Stated, other: Stated, theory: Theory, memo: Memo) -> Finding | None:
    if _could_clash(one.rule, other.rule, theory) and (proof := memo.proof(_clash, one, other, theory)):
        is_narrower = replace(other.rule, mode=one.rule.mode) != one.rule
        if is_narrower and directly_follows(other.sentence, one.sentence) and _CONTRAST.match(other.sentence.text):
            return None  # "However, ..." states an exception to the sentence before
        is_carve_out = carves_out(one.rule, other.rule, theory) or carves_out(other.rule, one.rule, theory)
        summary = f"One sentence {rule_in_english(one.rule)}; the other {rule_in_english(other.rule)}."
        if is_carve_out:
            return _finding("precedence", one, other, proof, f"{summary} Neither says which comes first.", theory)
        return _finding("conflict", one, other, proof, summary, theory)
    if _could_repeat(one.rule, other.rule):
        for first, second in ((one, other), (other, one)):
            says_no_more = len(theory.meanings[second.sentence].binding) == 1
            if says_no_more and (proof := memo.proof(_repetition, first, second, theory)):
                summary = f"One sentence {rule_in_english(second.rule)}, which already follows from the other."
                return _finding("redundant", one, other, proof, summary, theory)
    return None


def _clash(one: Stated, other: Stated, theory: Theory) -> Proof | None:
    comparison = Comparison(one.rule, other.rule, theory.matcher, theory.background, is_claim=False)
    texts, language = (one.sentence.text, other.sentence.text), theory.matcher.language
    proof = comparison.clash()
    loose = None if proof else comparison.as_paraphrases(texts)
    if loose and acts_may_coincide(one.rule, other.rule, theory.matcher):
        proof = loose.clash()
    # The judge's links are drawn from phrases out of context, so it may withdraw them on seeing the sentences.
    if proof and any(link.source == "judge" for link in proof.links):
        return proof if language.contradicts(*texts) or language.contradicts(*reversed(texts)) else None
    return proof


def _repetition(one: Stated, other: Stated, theory: Theory) -> Proof | None:
    return Comparison(one.rule, other.rule, theory.matcher, theory.background, is_claim=False).entailment()


def _finding(kind: Kind, one: Stated, other: Stated, proof: Proof, summary: str, theory: Theory) -> Finding:
    pair = (one.sentence, other.sentence)
    cited = dict.fromkeys([*pair, *(theory.by_text[text] for text in sorted(proof.definitions))])
    ids = tuple(sentence.id for sentence in cited)
    return Finding(finding_id(kind, pair), kind, ids, summary, proof.case, proof.links, proof.smtlib)
