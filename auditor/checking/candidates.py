"""The pairs of rules that are tested for a conflict."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.checking.clauses import matching_rules
from auditor.checking.context import judge_sentences, kept_apart, on_equal_terms
from auditor.checking.retrieval import RuleIndex
from auditor.checking.theory import Stated, Theory
from auditor.documents.document import Sentence
from auditor.linking.clauses import modes_clash
from auditor.linking.measures import same_dimension
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

LEAST_SIMILARITY = 0.45
# The judge takes most of a check's time, so a long text affords each sentence fewer neighbours.
FEWEST_NEAREST, MOST_NEAREST, _PAIRS_IN_A_SHORT_TEXT = 3, 6, 300
# A statement of practice is often an example or an aside, so it takes more.
AT_ODDS, AT_ODDS_IN_PRACTICE = 0.8, 0.95


def near_rules(theory: Theory) -> list[tuple[Stated, Stated]]:
    stated = [one for one in theory.rules if not one.rule.only_answers_claims]
    rules = [one.rule for one in stated]

    def is_wanted(one: int, other: int) -> bool:
        a, b = rules[one], rules[other]
        if stated[one].sentence is stated[other].sentence:  # its clauses qualify each other, unless flatly opposed
            return modes_clash(a, b) and replace(a, mode=b.mode) == b and not a.bounds
        return could_clash(a, b, theory) or could_repeat(a, b)

    near = RuleIndex(rules, theory.matcher).near(rules, LEAST_SIMILARITY, is_wanted)
    return [(stated[a], stated[b]) for a, b in sorted({(min(a, b), max(a, b)) for a, b in near})]


def twins(theory: Theory) -> Iterator[tuple[Stated, Stated]]:
    """Sentences that differ only in force are compared on one reading, in case the model grouped their words apart."""
    firsts: dict[tuple[str, ...], Stated] = {}
    for sentence, made in theory.meanings.items():
        if made.binding and len({rule.mode for rule in made.binding if rule.origin == "stated"}) == 1:
            first = firsts.setdefault(made.wording, Stated(sentence, made.binding[0]))
            if first.rule.mode != made.binding[0].mode:
                yield first, Stated(sentence, replace(first.rule, mode=made.binding[0].mode))


def judged_at_odds(theory: Theory) -> Iterator[tuple[Stated, Stated]]:
    """The matching clauses of near sentences that the judge finds at odds in either order, the surest first."""
    sentences = list(theory.rules_of)
    most = min(MOST_NEAREST, max(FEWEST_NEAREST, _PAIRS_IN_A_SHORT_TEXT // (len(sentences) or 1)))
    place = {sentence.id: at for at, sentence in enumerate(sentences)}
    near = zip(sentences, theory.sentence_index.near(sentences, theory.rules_of, most), strict=True)
    places = sorted({tuple(sorted((place[one.id], place[other.id]))) for one, others in near for other in others})
    pairs = [(sentences[a], sentences[b]) for a, b in places]
    shown = [(one, on_equal_terms(one, other, theory)) for one, other in pairs]
    first = [judgement.contradiction for judgement in judge_sentences(shown, theory)]
    suspects = [at for at, score in enumerate(first) if score + 1 >= 2 * AT_ODDS and not kept_apart(*pairs[at], theory)]
    turned = judge_sentences([shown[at][::-1] for at in suspects], theory)
    scores = {at: (first[at] + judgement.contradiction) / 2 for at, judgement in zip(suspects, turned, strict=True)}
    for at in sorted(scores, key=lambda at: -scores[at]):
        for one, other in _clauses(*pairs[at], theory) if scores[at] >= AT_ODDS else ():
            if scores[at] >= AT_ODDS_IN_PRACTICE or one.rule.strength == other.rule.strength == "binding":
                yield one, other


def strengths_could_clash(one: Rule, other: Rule) -> bool:
    """What is advised against may still be allowed."""
    return "advice" not in (one.strength, other.strength) or {one.mode, other.mode} <= {"must", "mustnot"}


def could_clash(one: Rule, other: Rule, theory: Theory) -> bool:
    modes = {one.mode, other.mode}
    if not strengths_could_clash(one, other) or ("neednot" in modes and "practice" in (one.strength, other.strength)):
        return False  # what is done need not be a duty
    if modes_clash(one, other) or any(same_dimension(a, b) for a in one.bounds for b in other.bounds):
        return True
    own, theirs = content(one.act.text), content(other.act.text)
    return "must" in modes and modes <= {"must", "may"} and theory.matcher.opposed(own, theirs)


def could_repeat(one: Rule, other: Rule) -> bool:
    are_stated = all(rule.strength == "binding" and rule.origin == "stated" for rule in (one, other))
    is_alike = one.mode == other.mode and bool(one.party) == bool(other.party)
    return are_stated and is_alike and content(one.act.text) == content(other.act.text) != ()


def _clauses(one: Sentence, other: Sentence, theory: Theory) -> list[tuple[Stated, Stated]]:
    own, theirs = ([rule for rule in theory.rules_of[side] if rule.origin != "converse"] for side in (one, other))
    pairs = sorted(matching_rules(own, theirs, theory), key=lambda pair: not modes_clash(*pair))
    return [(Stated(one, a), Stated(other, b)) for a, b in pairs]
