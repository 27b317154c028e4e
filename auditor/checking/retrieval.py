"""Which rules are worth comparing, so that the judge and Z3 never see all pairs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from auditor.checking.theory import Theory
from auditor.documents.document import Sentence
from auditor.linking.descriptions import is_state
from auditor.linking.matcher import Matcher
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

MOST_NEIGHBOURS = 8
MOST_LOOKED_AT = 60
_DEFINED_BONUS = 0.35
_ROWS_AT_ONCE = 512


def topic(rule: Rule) -> str:
    return f"{rule.party} {rule.act.text}".strip() if is_state(rule) else rule.act.text


def neighbours(
    queries: Sequence[Rule],
    rules: Sequence[Rule],
    matcher: Matcher,
    least_similarity: float,
    is_wanted: Callable[[int, int], bool],
) -> Iterator[tuple[int, int, float]]:
    """For each query's index, those of its closest wanted rules, closest first, with the similarity."""
    if not queries or not rules:
        return
    asked, known = _vectors(queries, matcher), _vectors(rules, matcher)
    by_phrase: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, rule in enumerate(rules):
        for phrase in {content(words) for words in (rule.act.thing, *rule.act.details)}:
            by_phrase[phrase].append(index)
    for start in range(0, len(queries), _ROWS_AT_ONCE):
        # Rounded, so that batch shapes cannot reorder equals.
        scores = np.maximum(*(a[start : start + _ROWS_AT_ONCE] @ b.T for a, b in zip(asked, known, strict=True))).round(
            2
        )
        for query, row in enumerate(scores, start):
            # "The bilge" is nothing like "the red zone" until a definition says so.
            for term in matcher.terms_for(queries[query].act.text):
                row[by_phrase.get(term, [])] += _DEFINED_BONUS
            near = np.flatnonzero(row >= least_similarity)
            ranked = near[np.argsort(-row[near], kind="stable")].tolist()
            wanted = (index for index in ranked[:MOST_LOOKED_AT] if is_wanted(query, index))
            for _, index in zip(range(MOST_NEIGHBOURS), wanted, strict=False):
                yield query, index, float(row[index])


def near_sentences(
    queries: Sequence[Sentence],
    sentences: Sequence[Sentence],
    theory: Theory,
    most: int,
    least_similarity: float = 0.2,
) -> Iterator[tuple[Sentence, Sentence]]:
    """Each query with the other sentences that are closest to it, closest first."""
    if not queries or not sentences:
        return
    embed = theory.matcher.language.embed
    asked, known = (embed([sentence.text for sentence in side]) for side in (queries, sentences))
    spelled_out = embed([theory.spelled_out(sentence.text) for sentence in sentences])
    for start in range(0, len(queries), _ROWS_AT_ONCE):
        rows = asked[start : start + _ROWS_AT_ONCE]
        for query, row in enumerate(np.maximum(rows @ known.T, rows @ spelled_out.T).round(2), start):
            near = np.flatnonzero(row >= least_similarity)
            ranked = (sentences[at] for at in near[np.argsort(-row[near], kind="stable")])
            others = (one for one in ranked if one is not queries[query])
            yield from ((queries[query], one) for one in islice(others, most))


def _vectors(rules: Sequence[Rule], matcher: Matcher) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Two views: a long act hides a short one that it contains, unless its details are left off."""
    cores = [topic(rule).removesuffix(" ".join(rule.act.details)).strip() or topic(rule) for rule in rules]
    return matcher.language.embed([topic(rule) for rule in rules]), matcher.language.embed(cores)
