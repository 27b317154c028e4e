"""Model-written lists of general English synonyms, kinds and opposites, looked up by stem."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import permutations

from auditor.meaning.words import stems_of

_NEGATIVE_PREFIXES = ("un", "non", "in", "im", "il", "dis")


def implied_by(stem: str) -> set[str]:
    """The word's synonyms, and the kinds that it belongs to."""
    return _implications().get(stem, set())


def are_opposites(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_negated = any(long == prefix + short and len(short) > 2 * len(prefix) - 2 for prefix in _NEGATIVE_PREFIXES[:2])
    is_negated |= len(short) > 4 and long.removesuffix(short) in _NEGATIVE_PREFIXES
    return is_negated or other in _opposites().get(one, ())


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
