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
from grammars.reading.signs import SIGN_TAGS, is_sign
from grammars.reading.tags import CLAUSE_JOINS, MODEL_TAGS, MODES, PART_JOINS, RELATIVES, VERBS, WHAT, WHO

MOST_TAGS_IN_A_ROW = 5
NEXT_WORD = "."
TAG_CHARACTERS = {tag: chr(0xE000 + index) for index, tag in enumerate(MODEL_TAGS)}

_BARRED_FROM = {
    re.compile(r"\W*(?:not|never|cannot|only|solely|\w+n['’]t)\W*", re.IGNORECASE): ("must", "may", "should", *VERBS),
    re.compile(r"\W*(?:must|shall)\W*", re.IGNORECASE): ("do",),
    re.compile(r"may\W*", re.IGNORECASE): ("must",),
    re.compile(r"without", re.IGNORECASE): ("not",),  # a room without heating has none, and is not "not heating"
}
# Where the model takes a word such as "barring" for one of these, leaving the tag empty would negate it twice.
_HOLD_ONLY_SIGNS = tuple(tag for tag in SIGN_TAGS if tag not in ("not", "deny", "unless"))
_PERMITTING = re.compile(r"(?:may|can)\W*", re.IGNORECASE)
_NEGATIVE = re.compile(r"\b(?:no|not|never|nor|neither|none|nobody|nothing|cannot)\b|n['’]t", re.IGNORECASE)
_NEVER = re.compile(
    r"\W*(?:at|by|in|on|under) no (?:account|case|circumstances?|event|means|point|stage|time|way)\W*", re.IGNORECASE
)
_LOSE_A_NEGATION = ("aside", "how", "limit", "not", "must", "may", "should", *VERBS)
_OPENS_A_RULE = ("all", "every", "each", "no", "some", "only", "unless")
_HAS_A_FIGURE = re.compile(r"\b(?:in|on|since) (?:\w+ ){0,2}[12]\d{3}\b|[$£€]\d")
_PLAINLY_A_RULE = re.compile(
    r'(?:\b(?:must|shall|may not|prohibited|forbidden|allowed|permitted)|" (?:means|includes|is|are))\b.*[^:]$',
    re.IGNORECASE,
)


class _Clause(NamedTuple):
    """What an open clause has so far. A tag that it has no room for must wait until the clause is closed."""

    is_finite: bool = False
    """It has had its subject or force, or is a relative clause. Else its verb may be a noun: "Smoking"."""
    has_verb: bool = False
    has_object: bool = False

    def after(self, tag: str) -> _Clause:
        # A hedge can follow its verb: "is usually".
        if (tag in MODES and tag != "might" and self.has_verb) or (tag in VERBS and self.has_object):
            raise MisplacedError("a second predicate")
        return _Clause(
            self.is_finite or tag in (*MODES, *WHO),
            self.has_verb or (self.is_finite and tag in VERBS),
            self.has_object or (self.has_verb and tag in (*WHO, *WHAT)),
        )


class _Place(NamedTuple):
    state: State
    clauses: tuple[_Clause, ...]
    """Outermost first."""
    tags_in_a_row: int
    barred: tuple[str, ...]
    """The tags that the next word cannot stand under."""

    def after_tag(self, tag: str) -> _Place:
        state, (*outer, clause) = self.state.after_tag(tag), self.clauses
        if tag in (*PART_JOINS, "new"):
            clauses = [_Clause()]
        elif tag in RELATIVES:
            clauses = [*outer, clause, _Clause(is_finite=True)]
        elif tag == "end":
            clauses = outer
        else:
            clauses = [*outer, _Clause(is_finite=bool(outer)) if tag in CLAUSE_JOINS else clause.after(tag)]
        return _Place(state, tuple(clauses), self.tags_in_a_row + 1, self.barred)


class TaggingParser(CharacterLevelParser):  # type: ignore[misc]
    def __init__(self, place: _Place, later: tuple[tuple[str, ...], ...]) -> None:
        """`later` has the barred tags of each word after the next."""
        self._place, self._later = place, later

    @staticmethod
    def for_sentence(sentence: str, may_skip: bool) -> TaggingParser:
        words, has_a_negation = sentence.split(), bool(_NEGATIVE.search(sentence))
        first, *later = (
            _barred_from(word, has_a_negation) + (_LOSE_A_NEGATION if _is_no_of_never(words, at) else ())
            for at, word in enumerate(words)
        )
        no_skip = (
            () if may_skip and not (_PLAINLY_A_RULE.search(sentence) or _HAS_A_FIGURE.search(sentence)) else ("skip",)
        )
        no_aside = ("aside",) if words[0].lower() in _OPENS_A_RULE else ()
        return TaggingParser(_Place(State(), (_Clause(),), 0, first + no_skip + no_aside), tuple(later))

    def add_character(self, new_character: str) -> TaggingParser:
        place = _moves(self._place)[new_character]
        if new_character != NEXT_WORD:
            return TaggingParser(place, self._later)
        return TaggingParser(place._replace(tags_in_a_row=0, barred=next(iter(self._later), ())), self._later[1:])

    def get_allowed_characters(self) -> str:
        return "".join(_moves(self._place))

    def can_end(self) -> bool:
        return False  # the sentence's last word ends a reading, never the model

    def cache_key(self) -> Hashable:
        return self._place


def _barred_from(word: str, has_a_negation: bool) -> tuple[str, ...]:
    barred = next((tags for pattern, tags in _BARRED_FROM.items() if pattern.fullmatch(word)), ())
    if _PERMITTING.fullmatch(word) and not has_a_negation:
        barred += ("mustnot",)
    return barred if is_sign(word) else barred + _HOLD_ONLY_SIGNS


def _is_no_of_never(words: list[str], at: int) -> bool:
    """As in "at no time", which looks like a detail but negates its whole clause."""
    return at > 0 and bool(_NEVER.fullmatch(" ".join(words[at - 1 : at + 2])))


@cache
def _moves(place: _Place) -> dict[str, _Place]:
    """Every move after which the next word can still be placed, so that there are no dead ends."""
    state, _, tags_in_a_row, barred = place
    moves = {}
    if state.takes_words and state.last not in barred:
        moves[NEXT_WORD] = place._replace(state=state.after_word())
    for tag, character in TAG_CHARACTERS.items() if tags_in_a_row < MOST_TAGS_IN_A_ROW else ():
        with suppress(MisplacedError):
            after = place.after_tag(tag)
            takes_the_word = after.state.takes_words and tag not in barred
            # Even when empty, these would negate the word that they cannot hold.
            may_stay_empty = not after.state.owes_words and not (tag in ("mustnot", "not") and tag in barred)
            if takes_the_word or (may_stay_empty and tags_in_a_row + 1 < MOST_TAGS_IN_A_ROW):
                moves[character] = after
    return moves
