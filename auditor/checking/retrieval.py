"""Which rules and sentences are worth comparing, so that the judge and Z3 never see all pairs."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from auditor.documents.document import Sentence
from auditor.linking.descriptions import is_state
from auditor.linking.language import Language
from auditor.linking.matcher import Matcher
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

MOST_NEIGHBOURS = 8
MOST_LOOKED_AT = 60
_DEFINED_BONUS = 0.35
_ROWS_AT_ONCE = 512

type Vectors = NDArray[np.float32]


class RuleIndex:
    def __init__(self, rules: Sequence[Rule], matcher: Matcher) -> None:
        self._matcher, self._views = matcher, _views_of(rules, matcher.language)
        self._by_phrase: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, rule in enumerate(rules):
            for phrase in {content(words) for words in (rule.act.thing, *rule.act.details)}:
                self._by_phrase[phrase].append(index)

    def near(
        self, queries: Sequence[Rule], least_similarity: float, is_wanted: Callable[[int, int], bool]
    ) -> Iterator[tuple[int, int]]:
        """Each query's index with those of its closest wanted rules, closest first."""
        for query, row in enumerate(_similarities(_views_of(queries, self._matcher.language), self._views)):
            # "The bilge" is nothing like "the red zone" until a definition says so.
            for term in self._matcher.terms_for(queries[query].act.text):
                row[self._by_phrase.get(term, [])] += _DEFINED_BONUS
            wanted = (index for index in _ranked(row, least_similarity)[:MOST_LOOKED_AT] if is_wanted(query, index))
            yield from ((query, index) for index in islice(wanted, MOST_NEIGHBOURS))


class SentenceIndex:
    def __init__(self, spelled_out: Mapping[Sentence, str], language: Language) -> None:
        """Each sentence is found by its own text, and by a longer one that spells out its defined terms."""
        self._sentences, self._embed = list(spelled_out), language.embed
        self._views = self._embed([one.text for one in spelled_out]), self._embed(list(spelled_out.values()))

    def near(
        self, queries: Sequence[Sentence], among: Container[Sentence], most: int, least_similarity: float = 0.2
    ) -> Iterator[list[Sentence]]:
        """For each query, the other sentences that are closest to it, closest first."""
        asked = self._embed([sentence.text for sentence in queries])
        for query, row in zip(queries, _similarities((asked, asked), self._views), strict=True):
            ranked = (self._sentences[at] for at in _ranked(row, least_similarity))
            yield list(islice((one for one in ranked if one is not query and one in among), most))


def _similarities(asked: tuple[Vectors, Vectors], known: tuple[Vectors, Vectors]) -> Iterator[Vectors]:
    """A row for each query: the better of the two views, rounded so that batch shapes cannot reorder equals."""
    if not len(known[0]):
        yield from np.zeros((len(asked[0]), 0), np.float32)
        return
    for start in range(0, len(asked[0]), _ROWS_AT_ONCE):
        first, second = (a[start : start + _ROWS_AT_ONCE] @ b.T for a, b in zip(asked, known, strict=True))
        yield from np.maximum(first, second).round(2)


def _ranked(row: Vectors, least_similarity: float) -> list[int]:
    near = np.flatnonzero(row >= least_similarity)
    ranked: list[int] = near[np.argsort(-row[near], kind="stable")].tolist()
    return ranked


def _views_of(rules: Sequence[Rule], language: Language) -> tuple[Vectors, Vectors]:
    """A long act hides a short one that it contains, unless its details are left off."""
    topics = [f"{rule.party} {rule.act.text}".strip() if is_state(rule) else rule.act.text for rule in rules]
    cores = [
        topic.removesuffix(" ".join(rule.act.details)).strip() or topic
        for rule, topic in zip(rules, topics, strict=True)
    ]
    return language.embed(topics), language.embed(cores)
