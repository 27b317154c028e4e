"""Model-written lists of general English synonyms, kinds and opposites, looked up by stem."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import permutations

from auditor.meaning.words import stems_of

# Each with the shortest stem that it negates: "unpaid", but not "unit" or "display".
_NEGATIVE_PREFIXES = {"un": 3, "non": 3, "in": 5, "im": 5, "il": 5, "dis": 5}


def implied_by(stem: str) -> set[str]:
    """The word's synonyms, and the kinds that it belongs to."""
    return _implications().get(stem, set())


@cache
def opposites_of(stem: str) -> frozenset[str]:
    """The listed ones, and the word with a negative prefix put on or taken off."""
    negated = {prefix + stem for prefix, shortest in _NEGATIVE_PREFIXES.items() if len(stem) >= shortest}
    bare = {
        stem.removeprefix(prefix)
        for prefix, shortest in _NEGATIVE_PREFIXES.items()
        if len(stem) - len(prefix) >= shortest
    }
    return frozenset((negated | bare | _opposites().get(stem, set())) - {stem})


def _lines(name: str) -> list[str]:
    return files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8").splitlines()


@cache
def _implications() -> dict[str, set[str]]:
    synonyms: dict[str, set[str]] = defaultdict(set)
    for group in map(stems_of, _lines("synonyms")):
        for stem in group:
            synonyms[stem] |= group
    implied = defaultdict(set, {stem: set(group) for stem, group in synonyms.items()})
    for line in _lines("kinds"):
        general, specific = map(stems_of, line.split(":"))
        for stem in specific:
            implied[stem] |= general
    return implied


@cache
def _opposites() -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = defaultdict(set)
    for line in _lines("opposites"):
        for group, other in permutations(map(stems_of, line.split("|")), 2):
            for stem in group:
                opposites[stem] |= other
    return opposites
