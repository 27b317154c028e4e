"""Links between plain facts. Each needs shared words, so unrelated predicates stay unrelated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product

from auditor.linking.matcher import Assumption, Match, Matcher, assume
from auditor.meaning.properties import IT, Property
from auditor.meaning.words import NEGATIONS, stems_of, tokens
from auditor.results import LinkSource
from grammars.logic.build import all_of
from grammars.logic.tree import ForAll, Iff, Implies, Relation

# A former student is no student.
CANCELLING = NEGATIONS | stems_of("without former fake ex would potential alleged almost rarely fail refuse")
_ALIKE, _LIKELY = 0.6, 0.6
_MOST_JUDGED = 16


def wording_links(properties: Iterable[Property]) -> Iterator[Assumption]:
    by_words: dict[frozenset[str], Property] = {}
    by_anchor: dict[str, list[Property]] = defaultdict(list)
    distinct = list(dict.fromkeys(properties))
    for one in distinct:
        first = by_words.setdefault(one.words, one)
        if first.formula != one.formula:
            yield assume("same", first.text, one.text, Match(), ForAll(IT, Iff(first.formula, one.formula)))
        if one.anchor and all(other.words != one.words for other in by_anchor[one.anchor]):
            by_anchor[one.anchor].append(one)
    for alike in by_anchor.values():
        yield from (_narrower(narrow, broad) for narrow, broad in permutations(alike, 2) if _adds_words(narrow, broad))
    yield from _adjective_links([one for one in distinct if one.is_adjective], by_words)


def _narrower(narrow: Property, broad: Property, source: LinkSource = "wording") -> Assumption:
    return assume(
        "narrower", narrow.text, broad.text, Match(source), ForAll(IT, Implies(narrow.formula, broad.formula))
    )


def _adds_words(narrow: Property, broad: Property) -> bool:
    """In a way that narrows it, and that the formulas do not show already."""
    if not narrow.words > broad.words or not CANCELLING.isdisjoint(narrow.words - broad.words):
        return False
    return not _has_more_choices(narrow, broad) and all_of([narrow.formula, broad.formula]) != narrow.formula


def _has_more_choices(one: Property, other: Property) -> bool:
    """Who is good at golf or polo need not be good at golf."""
    return tokens(one.text).count("or") > tokens(other.text).count("or")


def _adjective_links(adjectives: list[Property], by_words: dict[frozenset[str], Property]) -> Iterator[Assumption]:
    """A ripe pear is ripe, and a pear that is ripe is a ripe pear."""
    kinds = [one for one in by_words.values() if isinstance(one.formula, Relation) and one.formula.arguments == (IT,)]
    for adjective, kind in product({one.words: one for one in adjectives}.values(), kinds):
        rest = kind.words - adjective.words
        if adjective.words < kind.words and kind.anchor in rest and CANCELLING.isdisjoint(kind.words):
            yield _narrower(kind, adjective)
            if noun := by_words.get(rest):
                formula = ForAll(IT, Implies(all_of([noun.formula, adjective.formula]), kind.formula))
                yield assume("narrower", f"{noun.text} that {adjective.text}", kind.text, Match(), formula)


def judged_links(properties: Iterable[Property], matcher: Matcher) -> Iterator[Assumption]:
    """Between predicates that a writer has worded a little differently from one sentence to the next."""
    distinct = list({one.words: one for one in reversed(list(properties)) if one.predicate}.values())
    vectors = dict(zip(distinct, matcher.language.embed([one.predicate for one in distinct]), strict=True))
    scores = {
        (one, other): round(float(vectors[one] @ vectors[other]), 2)
        for one, other in combinations(distinct, 2)
        if _could_be_reworded(one, other)
    }
    alike = sorted((pair for pair in scores if scores[pair] >= _ALIKE), key=lambda pair: -scores[pair])[:_MOST_JUDGED]
    pairs = [ordered for one, other in alike for ordered in ((one, other), (other, one))]
    # "The cart" may be the brewery cart, but rough people need not be rough, kind people.
    pairs = [(narrow, broad) for narrow, broad in pairs if broad.is_said or not narrow.words < broad.words]
    judgements = matcher.language.judge([(f"X {one.predicate}.", f"X {other.predicate}.") for one, other in pairs])
    for (narrow, broad), judgement in zip(pairs, judgements, strict=True):
        if judgement.entailment >= _LIKELY and not _has_more_choices(narrow, broad):
            yield _narrower(narrow, broad, "judge")


def _could_be_reworded(one: Property, other: Property) -> bool:
    """Two short facts that differ in a word are different facts: "sees the cat" is not "visits the cat"."""
    own, theirs = one.words, other.words
    # Unless the two words have one root: "owns a van", "is a van owner".
    have_one_root = any(a.startswith(b) or b.startswith(a) for a in own - theirs for b in theirs - own)
    return have_one_root or (bool(own & theirs) and (len(own | theirs) > 3 or own < theirs or theirs < own))
