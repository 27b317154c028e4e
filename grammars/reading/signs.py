"""The words that a joining or marking tag can hold. The logic uses only the tag, and would lose any other."""

import re

from grammars.reading import tags

SIGN_TAGS = (*tags.PART_JOINS, *tags.CLAUSE_JOINS, "new", *tags.RELATIVES, *tags.MARKERS)

_JOINING = (
    "and also or but nor so yet then than else though although while whereas that which who whom either neither both"
)
_CONDITIONAL = (
    "if iff unless until except when whenever where wherever once provided assuming given even whether regardless "
    "for as long soon insofar in on to of the case event extent condition implies imply equivalent exactly vice versa"
)
_DENYING = "no not never none nobody nothing one longer false true untrue it only solely exclusively alone just"
_AUXILIARY = "is are was were be do does did has have had can cannot could will would shall should"
_SIGNS = frozenset(f"{_JOINING} {_CONDITIONAL} {_DENYING} {_AUXILIARY}".split())


def is_sign(word: str) -> bool:
    """Punctuation, list labels such as "(ii)" and contractions such as "don't" count too."""
    letters = re.sub(r"\(\w{1,4}\)|\w+n['’]t|['’](?:s|d|ve|re)\b", "", word.lower())
    return _SIGNS.issuperset(re.findall(r"\w+", letters))
