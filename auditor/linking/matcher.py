"""Whether one phrase says all that another does: by its words, the document's definitions or the lexicon."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import takewhile

from auditor.linking.language import Language
from auditor.linking.lexicon import implied_by, opposites_of
from auditor.meaning.rules import Definition
from auditor.meaning.words import NEGATIONS, content
from auditor.results import Link, LinkRelation, LinkSource
from grammars.logic.tree import Formula

_NEGATING = NEGATIONS | {"without", "except"}
_NEAR = 0.38
_SOURCES: tuple[LinkSource, ...] = ("wording", "lexicon", "judge")


@dataclass(frozen=True)
class Match:
    source: LinkSource = "wording"
    definitions: frozenset[str] = frozenset()
    """The texts of the defining sentences that it uses."""

    def __add__(self, other: Match) -> Match:
        return Match(max(self.source, other.source, key=_SOURCES.index), self.definitions | other.definitions)


@dataclass(frozen=True)
class Assumption:
    link: Link
    formula: Formula
    definitions: frozenset[str] = frozenset()


def assume(relation: LinkRelation, left: str, right: str, match: Match, formula: Formula) -> Assumption:
    if relation != "narrower":  # one spelling, so that the user need reject it only once
        left, right = sorted((left, right))
    return Assumption(Link(relation, left, right, match.source), formula, match.definitions)


class Matcher:
    def __init__(
        self,
        language: Language,
        definitions: Iterable[tuple[str, Definition]],
        links: Iterable[Link],
    ) -> None:
        self.language = language
        self._widenings: dict[str, list[tuple[frozenset[str], tuple[str, ...], Match]]] = defaultdict(list)
        self._opposites: dict[str, set[str]] = defaultdict(set)
        for text, definition in definitions:
            if definition.holds and all(one.holds and not one.quantity for one in definition.conditions):
                narrow = " ".join([*(condition.text for condition in definition.conditions), definition.narrow])
                self._widen(narrow, definition.broad, Match(definitions=frozenset({text})))
        for link in sorted(links, key=repr):
            left, right = set(content(link.left)), set(content(link.right))
            if link.relation == "incompatible":
                for word in left ^ right:
                    self._opposites[word] |= right - left if word in left else left - right
            else:
                self._widen(link.left, link.right, Match())
            if link.relation == "same":
                self._widen(link.right, link.left, Match())

    def says(self, specific: Iterable[str], general: Iterable[str]) -> Match | None:
        """Whether the `specific` phrases hold, or imply, each of the `general` stems."""
        needed = list(general)
        known = self._known(specific, keep_negated=not _NEGATING.isdisjoint(needed))
        return sum((known[word] for word in needed), Match()) if all(word in known for word in needed) else None

    def unsaid(self, specific: Iterable[str], general: Iterable[str]) -> list[str]:
        known = self._known(specific, keep_negated=False)
        return [word for word in general if word not in known]

    def similarity(self, one: str, other: str) -> float:
        vectors = self.language.embed([one, other])
        return round(float(vectors[0] @ vectors[1]), 2)

    def are_near(self, one: str, other: str) -> bool:
        return self.similarity(one, other) >= _NEAR

    def terms_for(self, phrase: str) -> set[tuple[str, ...]]:
        """The stems of each defined term that something in the phrase falls under."""
        words = set(content(phrase))
        widenings = (one for word in words for one in self._widenings.get(word, ()))
        return {broad for narrow, broad, _ in widenings if broad and narrow <= words}

    def opposed(self, stems: Iterable[str], others: Collection[str]) -> bool:
        """Whether any of `stems` is the opposite of any of `others`."""
        return not all(
            opposites_of(word).isdisjoint(others)
            and (word not in self._opposites or self._opposites[word].isdisjoint(others))
            for word in stems
        )

    def _widen(self, narrow: str, broad: str, match: Match) -> None:
        if stems := content(narrow):
            self._widenings[stems[-1]].append((frozenset(stems), content(broad), match))

    def _known(self, phrases: Iterable[str], keep_negated: bool) -> dict[str, Match]:
        known: dict[str, Match] = {}
        for phrase in phrases:
            stems = takewhile(lambda word: keep_negated or word not in _NEGATING, content(phrase))
            known |= dict.fromkeys(stems, Match())
        for _ in range(3):  # definitions of definitions
            size = len(known)
            for word in list(known):
                for narrow, broad, match in self._widenings.get(word, ()):
                    if narrow <= known.keys():
                        known = dict.fromkeys(broad, sum((known[one] for one in narrow), match)) | known
            if len(known) == size:
                break
        for word, match in list(known.items()):
            known = dict.fromkeys(sorted(implied_by(word)), match + Match("lexicon")) | known
        return known
