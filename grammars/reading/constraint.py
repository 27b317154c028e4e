"""The notation as an lm-format-enforcer parser.

Its alphabet has one character for each tag and one for "the next word of the sentence". A model can therefore
place tags, but cannot write, change or leave out a word, nor bury a "not", "only" or "must" where it would be lost.
"""

import re
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from lmformatenforcer import CharacterLevelParser

from grammars.reading.automaton import MisplacedError, State
from grammars.reading.tags import MODEL_TAGS, VERBS

MOST_TAGS_IN_A_ROW = 5
NEXT_WORD = "."
TAG_CHARACTERS = {tag: chr(0xE000 + index) for index, tag in enumerate(MODEL_TAGS)}

_BARRED_FROM = {
    re.compile(r"\W*(?:not|never|cannot|only|solely|\w+n['’]t)\W*", re.IGNORECASE): ("must", "may", "should", *VERBS),
    re.compile(r"\W*(?:must|shall)\W*", re.IGNORECASE): VERBS,
}
_OPENS_A_RULE = ("all", "every", "each", "no", "some", "only", "unless")
_HAS_A_FIGURE = re.compile(r"\b(?:in|on|since) (?:\w+ ){0,2}[12]\d{3}\b|[$£€]\d")
_PLAINLY_A_RULE = re.compile(
    r'(?:\b(?:must|shall|may not|prohibited|forbidden|allowed|permitted)|" (?:means|includes|is|are))\b.*[^:]$',
    re.IGNORECASE,
)


class _Place(NamedTuple):
    state: State
    tags_in_a_row: int
    barred: tuple[str, ...]
    """The tags that the next word cannot stand under."""


class TaggingParser(CharacterLevelParser):  # type: ignore[misc]
    def __init__(self, place: _Place, later_words: tuple[str, ...]) -> None:
        self._place, self._later_words = place, later_words

    @staticmethod
    def for_sentence(sentence: str, may_skip: bool) -> "TaggingParser":
        first, *later = sentence.split()
        no_skip = (
            () if may_skip and not (_PLAINLY_A_RULE.search(sentence) or _HAS_A_FIGURE.search(sentence)) else ("skip",)
        )
        no_aside = ("aside",) if first.lower() in _OPENS_A_RULE else ()
        return TaggingParser(_Place(State(), 0, _barred_from(first) + no_skip + no_aside), tuple(later))

    def add_character(self, new_character: str) -> "TaggingParser":
        state = _moves(self._place)[new_character]
        if new_character != NEXT_WORD:
            return TaggingParser(_Place(state, self._place.tags_in_a_row + 1, self._place.barred), self._later_words)
        upcoming = self._later_words[0] if self._later_words else ""
        return TaggingParser(_Place(state, 0, _barred_from(upcoming)), self._later_words[1:])

    def get_allowed_characters(self) -> str:
        return "".join(_moves(self._place))

    def can_end(self) -> bool:
        return False  # the sentence's last word ends a reading, never the model

    def cache_key(self) -> Hashable:
        return self._place


def _barred_from(word: str) -> tuple[str, ...]:
    return next((tags for pattern, tags in _BARRED_FROM.items() if pattern.fullmatch(word)), ())


@cache
def _moves(place: _Place) -> dict[str, State]:
    """Every move after which the next word can still be placed, so that there are no dead ends."""
    state, tags_in_a_row, barred = place
    moves = {NEXT_WORD: state.after_word()} if state.takes_words and state.last not in barred else {}
    for tag, character in TAG_CHARACTERS.items() if tags_in_a_row < MOST_TAGS_IN_A_ROW else ():
        with suppress(MisplacedError):
            after = state.after_tag(tag)
            takes_the_word = after.takes_words and tag not in barred
            if takes_the_word or (not after.owes_words and tags_in_a_row + 1 < MOST_TAGS_IN_A_ROW):
                moves[character] = after
    return moves
