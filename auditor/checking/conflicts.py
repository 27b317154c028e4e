"""Findings from pairs of rules."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from auditor.checking.candidates import (
    could_clash,
    could_repeat,
    judged_at_odds,
    near_rules,
    strengths_could_clash,
    twins,
)
from auditor.checking.clauses import clause_clash
from auditor.checking.comparison import Comparison
from auditor.checking.context import definitions_needed, is_guided, judge_sentences, on_equal_terms
from auditor.checking.memo import Memo
from auditor.checking.proof import Proof
from auditor.checking.references import directly_follows
from auditor.checking.theory import Stated, Theory
from auditor.documents.document import Sentence
from auditor.linking.descriptions import described
from auditor.meaning.english import rule_in_english
from auditor.meaning.rules import Rule
from auditor.meaning.words import content, stems_of
from auditor.results import Finding, Kind
from auditor.solving.solver import GaveUp

# How likely the judge must find a conflict that context could explain, and any other between acts worded differently.
_IN_SCOPE, _CONCEIVABLE = 0.5, 0.01
_EXCEPTIONAL = stems_of("emergency urgent law court subpoena")
_POINTS_TO_AN_EXCEPTION = re.compile(
    r"\b(?:except|apart from|other than|save|with the (?:\w+ )?exception)\b[^.;]*"
    r"\b(?:below|above|elsewhere|listed|described|set out|the exceptions? in)\b"
)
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
    found: dict[str, Finding] = {}
    ranks: dict[str, tuple[int, ...]] = {}
    undecided: list[tuple[str, ...]] = []

    def record(one: Stated, other: Stated, prove: Callable[[Stated, Stated, Theory], Proof | None]) -> None:
        if theory.overrides(one.sentence, other.sentence) or theory.overrides(other.sentence, one.sentence):
            return
        try:
            finding = _conflict(one, other, prove(one, other, theory), theory) or _redundancy(one, other, theory, memo)
        except GaveUp:
            undecided.append((one.sentence.id, other.sentence.id))
            return
        if finding:
            is_advice = "advice" in (one.rule.strength, other.rule.strength)
            judged = any(link.source == "judge" for link in finding.links)
            rank = (("conflict", "precedence", "redundant").index(finding.kind), is_advice, judged, bool(finding.links))
            key = finding_id("conflict", (one.sentence, other.sentence))  # one finding for two texts, whatever its kind
            if key not in found or rank < ranks[key]:
                found[key], ranks[key] = finding, rank

    for one, other in (*near_rules(theory), *twins(theory)):
        record(one, other, lambda *pair: _undoubted(memo.proof(_clash, *pair), *pair))
    for one, other in judged_at_odds(theory):
        # One finding a root cause: a sentence that is wrong seems at odds with all that stands near its opposite.
        still_open = (one for one in found.values() if one.kind == "conflict" and one.id not in theory.dismissed)
        explained = {id for finding in still_open for id in finding.sentences[:2]}
        if explained.isdisjoint((one.sentence.id, other.sentence.id)):
            record(one, other, _clash_as_clauses)
    return RuleFindings([found[key] for key in sorted(found, key=ranks.__getitem__)], list(dict.fromkeys(undecided)))


def carves_out(narrow: Rule, general: Rule, theory: Theory) -> bool:
    """Whether `narrow` is plainly meant as an exception, as an emergency clause is."""
    added = theory.matcher.unsaid(described(general), (one for phrase in described(narrow) for one in content(phrase)))
    return not _EXCEPTIONAL.isdisjoint(added) and not general.act.sweeping


def _conflict(one: Stated, other: Stated, proof: Proof | None, theory: Theory) -> Finding | None:
    if not proof:
        return None
    is_narrower = replace(other.rule, mode=one.rule.mode) != one.rule
    if is_narrower and directly_follows(other.sentence, one.sentence) and _CONTRAST.match(other.sentence.text):
        return None  # "However, ..." states an exception to the sentence before
    summary = f"One sentence {rule_in_english(one.rule)}; the other {rule_in_english(other.rule)}."
    if any(
        _POINTS_TO_AN_EXCEPTION.search(a.sentence.text) and b.rule.mode in ("may", "neednot")
        for a, b in ((one, other), (other, one))
    ):
        return _finding(
            "precedence", one, other, proof, f"{summary} Check that this is the exception it means.", theory
        )
    if carves_out(one.rule, other.rule, theory) or carves_out(other.rule, one.rule, theory):
        return _finding("precedence", one, other, proof, f"{summary} Neither says which comes first.", theory)
    return _finding("conflict", one, other, proof, summary, theory)


def _undoubted(proof: Proof | None, one: Stated, other: Stated, theory: Theory) -> Proof | None:
    """Phrases are matched out of context. The judge may withdraw a match, unless it rests on what it is not shown."""
    if not proof or proof.definitions or is_guided(one.sentence, other.sentence, theory):
        return proof
    is_reworded = proof.links and content(one.rule.act.text) != content(other.rule.act.text)
    least = _IN_SCOPE if _may_be_scoped(one, other, proof) else _CONCEIVABLE if is_reworded else 0
    pair = (one.sentence, on_equal_terms(one.sentence, other.sentence, theory))
    judgements = judge_sentences([pair, pair[::-1]] if least else [], theory)
    return proof if max((judgement.contradiction for judgement in judgements), default=0) >= least else None


def _may_be_scoped(one: Stated, other: Stated, proof: Proof) -> bool:
    """Whether the two could be different examples, or stand under parallel headings: "Day pass", "Annual pass"."""
    is_about_you = {one.rule.party.lower(), other.rule.party.lower()} <= {"you", ""}
    if one.rule.strength == other.rule.strength == "practice":
        return bool(proof.links) or one.rule.party.lower() == "you"
    own, theirs = (content(" ".join(stated.sentence.headings[-1:])) for stated in (one, other))
    are_parallel = min(len(own), len(theirs)) > 1 and own != theirs and own[-1] == theirs[-1]
    return is_about_you and are_parallel


def _redundancy(one: Stated, other: Stated, theory: Theory, memo: Memo) -> Finding | None:
    for first, second in ((one, other), (other, one)) if could_repeat(one.rule, other.rule) else ():
        says_no_more = len(theory.meanings[second.sentence].binding) == 1
        if says_no_more and (proof := memo.proof(_repetition, first, second, theory)):
            summary = f"One sentence {rule_in_english(second.rule)}, which already follows from the other."
            return _finding("redundant", one, other, proof, summary, theory)
    return None


def _clash(one: Stated, other: Stated, theory: Theory) -> Proof | None:
    comparison = Comparison(one.rule, other.rule, theory, is_claim=False)
    return comparison.clash() if could_clash(one.rule, other.rule, theory) else None


def _clash_as_clauses(one: Stated, other: Stated, theory: Theory) -> Proof | None:
    proof = clause_clash(one.rule, other.rule, theory) if strengths_could_clash(one.rule, other.rule) else None
    return proof and replace(
        proof, definitions=definitions_needed(one.sentence, other.sentence, "contradiction", theory)
    )


def _repetition(one: Stated, other: Stated, theory: Theory) -> Proof | None:
    return Comparison(one.rule, other.rule, theory, is_claim=False).entailment()


def _finding(kind: Kind, one: Stated, other: Stated, proof: Proof, summary: str, theory: Theory) -> Finding:
    pair = (one.sentence, other.sentence)
    cited = dict.fromkeys([*pair, *(theory.by_text[text] for text in sorted(proof.definitions))])
    ids = tuple(sentence.id for sentence in cited)
    return Finding(finding_id(kind, pair), kind, ids, summary, proof.case, proof.links, proof.smtlib)
