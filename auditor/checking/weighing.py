"""The rules for and against one rule of a claim, and which of them prevail."""

from auditor.checking.comparison import Comparison
from auditor.checking.conflicts import carves_out
from auditor.checking.context import is_guided, judge_sentences
from auditor.checking.proof import Proof
from auditor.checking.theory import Stated, Theory
from auditor.documents.document import Sentence
from auditor.linking.descriptions import described
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

LEAST_SIMILARITY = 0.35
DOUBTED_BELOW = 0.1

type Ground = tuple[Stated, Proof]


def weigh(claim: Rule, sentence: Sentence, theory: Theory) -> tuple[Ground | None, Ground | None]:
    """The best ground for the claim and the best against it, of those that nothing overrides."""
    pros, contras = _grounds(claim, theory)
    pros, contras = (
        _undoubted(pros, sentence, theory, "entailment"),
        _undoubted(contras, sentence, theory, "contradiction"),
    )
    if contras and claim.mode == "may":  # one limit allows what it does not mention only if no other forbids it
        pros = [one for one in pros if not one[0].rule.bounds]
    return prevailing(claim, pros, contras, theory)


def _undoubted(grounds: list[Ground], claim: Sentence, theory: Theory, relation: str) -> list[Ground]:
    """Phrases are matched out of context, so the judge may withdraw a match on seeing the sentences."""

    def is_doubted(source: Sentence, proof: Proof) -> bool:
        if not proof.links or proof.definitions or is_guided(source, claim, theory):
            return False
        (judgement,) = judge_sentences([(source, claim)], theory)
        return bool(getattr(judgement, relation) < DOUBTED_BELOW)

    return [(stated, proof) for stated, proof in grounds if not is_doubted(stated.sentence, proof)]


def prevailing(
    claim: Rule, pros: list[Ground], contras: list[Ground], theory: Theory
) -> tuple[Ground | None, Ground | None]:
    contras = [one for one in contras if not _may_be_excepted(claim, one[0], theory)]
    return _standing(pros, contras, theory), _standing(contras, pros, theory)


def _grounds(claim: Rule, theory: Theory) -> tuple[list[Ground], list[Ground]]:
    def is_wanted(_: int, index: int) -> bool:
        return theory.rules[index].rule.strength != "advice" or claim.strength != "binding"

    near = [theory.rules[at] for _, at in theory.rule_index.near([claim], LEAST_SIMILARITY, is_wanted)]
    compared = [(one, Comparison(one.rule, claim, theory, is_claim=True)) for one in near]
    pros, contras = [], []
    for stated, comparison in compared:
        if proof := comparison.entailment():
            pros.append((stated, proof))
        elif proof := comparison.clash():
            contras.append((stated, proof))
    return pros, contras


def _standing(side: list[Ground], against: list[Ground], theory: Theory) -> Ground | None:
    kept = [one for one in side if not any(_prevails(other, one[0], theory) for other, _ in against)]
    return min(kept, key=lambda one: len(one[1].links), default=None)


def _may_be_excepted(claim: Rule, stated: Stated, theory: Theory) -> bool:
    """Whether the claim touches a clause that overrides this rule, even one too unlike it to be linked."""
    added = set(theory.matcher.unsaid([stated.sentence.text, claim.act.verb], content(" ".join(described(claim)))))
    return any(
        2 * len(added.intersection(content(sentence.text))) >= max(len(added), 1)
        and theory.overrides(sentence, stated.sentence)
        for sentence, made in theory.meanings.items()
        if made.despite or theory.meanings[stated.sentence].yields
    )


def _prevails(winner: Stated, loser: Stated, theory: Theory) -> bool:
    if theory.overrides(loser.sentence, winner.sentence):
        return False
    return (
        theory.overrides(winner.sentence, loser.sentence)
        or carves_out(winner.rule, loser.rule, theory)
        or (loser.rule.origin == "converse" != winner.rule.origin)
    )
