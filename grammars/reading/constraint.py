"""The notation as an lm-format-enforcer parser.

Its alphabet has one character for each tag and one for "the next word of the sentence". A model can therefore
place tags, but cannot write, change or leave out a word.
"""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache

from lmformatenforcer import CharacterLevelParser

from grammars.reading.automaton import MisplacedError, State
from grammars.reading.tags import MODEL_TAGS

MOST_TAGS_IN_A_ROW = 5
NEXT_WORD = "."
TAG_CHARACTERS = {tag: chr(0xE000 + index) for index, tag in enumerate(MODEL_TAGS)}


class TaggingParser(CharacterLevelParser):  # type: ignore[misc]
    def __init__(self, state: State, tags_in_a_row: int, may_skip: bool) -> None:
        super().__init__()
        self._state, self._tags_in_a_row, self._may_skip = state, tags_in_a_row, may_skip

    @staticmethod
    def at_start(may_skip: bool) -> "TaggingParser":
        return _parser(State(), 0, may_skip)

    def add_character(self, new_character: str) -> "TaggingParser":
        return _moves(self._state, self._tags_in_a_row, self._may_skip)[new_character]

    def get_allowed_characters(self) -> str:
        return "".join(_moves(self._state, self._tags_in_a_row, self._may_skip))

    def can_end(self) -> bool:
        return False  # the sentence's last word ends a reading, never the model

    def cache_key(self) -> Hashable:
        return self._state, self._tags_in_a_row, self._may_skip


_parser = cache(TaggingParser)


@cache
def _moves(state: State, tags_in_a_row: int, may_skip: bool) -> dict[str, TaggingParser]:
    moves = {NEXT_WORD: _parser(state.after_word(), 0, False)} if state.takes_words else {}
    for tag, character in TAG_CHARACTERS.items():
        with suppress(MisplacedError):
            after = state.after_tag(tag)
            room_needed = 1 if after.takes_words else 2
            if tags_in_a_row + room_needed <= MOST_TAGS_IN_A_ROW and (may_skip or tag != "skip"):
                moves[character] = _parser(after, tags_in_a_row + 1, False)
    return moves
