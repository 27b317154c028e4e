"""Two sentences as the judge is shown them: each under its heading, after the sentences that they depend on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from auditor.checking.theory import Theory
from auditor.documents.document import Sentence
from auditor.linking.measures import size_link
from auditor.meaning.words import content, stems_of
from models.judge import Judgement, passage

MOST_IN_CONTEXT = 2
_RELEVANT = 0.2
_LINK_WORDS = stems_of("not except how much long soon far ahead often")


def judge_sentences(pairs: Sequence[tuple[Sentence, Sentence]], theory: Theory) -> list[Judgement]:
    return theory.matcher.language.judge([_passages(*pair, _context(*pair, theory)) for pair in pairs])


def words_judged(one: Sentence, other: Sentence, theory: Theory) -> int:
    return sum(len(side.split()) for side in _passages(one, other, _context(one, other, theory)))


def definitions_needed(one: Sentence, other: Sentence, relation: str, theory: Theory) -> frozenset[str]:
    """The texts in the context, unless the judge finds the relation without them."""
    if not (context := _context(one, other, theory)):
        return frozenset()
    (alone,) = theory.matcher.language.judge([_passages(one, other, [])])
    return frozenset(context if getattr(alone, relation) < max(alone) else ())


def on_equal_terms(one: Sentence, other: Sentence, theory: Theory) -> Sentence:
    """`other` with the threshold of `one` in place of its own: whether two ranges overlap is for Z3 to say."""
    own, theirs = ([part for rule in theory.rules_of[side] for part in rule.conditions] for side in (one, other))
    for a, b in product(own, theirs):
        if a.quantity and b.quantity and size_link(a, b, theory.matcher):
            return replace(other, text=other.text.replace(b.quantity.text, a.quantity.text))
    return other


def kept_apart(one: Sentence, other: Sentence, theory: Theory) -> bool:
    """Whether the user has rejected a link between the words of the two, which no other link may then replace."""
    words = [{*content(sentence.text), *_LINK_WORDS} for sentence in (one, other)]
    return any(
        a.issuperset(content(link.left)) and b.issuperset(content(link.right))
        for link in theory.background.rejected
        for a, b in (words, words[::-1])
    )


def is_guided(one: Sentence, other: Sentence, theory: Theory) -> bool:
    """Whether a link of the user's starts or ends in either. The judge does not know it, so must not overrule it."""
    words = {*content(one.text), *content(other.text), *_LINK_WORDS}
    return any(words.issuperset(content(end)) for link in theory.background.accepted for end in (link.left, link.right))


def _passages(one: Sentence, other: Sentence, context: Sequence[str]) -> tuple[str, str]:
    first, second = ("".join(sentence.headings[-1:]) for sentence in (one, other))
    return passage(first, one.text, context), passage(second, other.text)


def _context(one: Sentence, other: Sentence, theory: Theory) -> list[str]:
    """Exceptions to either that stand elsewhere, and definitions that lead from the words of one to the other's."""
    scores = {text: 2.0 for side in (one, other) for text in theory.waived_by.get(side.id, ())}
    for own, rest in ((one, other), (other, one)):
        words = frozenset(content(rest.text))
        for term in (term for term in theory.terms_in(own.text) if not term.stems <= words):
            if any(words.issuperset(content(member)) for member in term.members):
                scores[term.text] = 1.0
            elif term.is_explicit:
                scores.setdefault(term.text, theory.matcher.similarity(term.text, rest.text))
    relevant = (text for text in scores if scores[text] >= _RELEVANT and text not in (one.text, other.text))
    return sorted(relevant, key=lambda text: -scores[text])[:MOST_IN_CONTEXT]
