"""The quantified step: which group is spoken of, what narrows it, and whether all of it is meant."""

from typing import NamedTuple

from models.chat import steps
from models.chat.asking import Asker
from models.chat.force import force_candidates
from models.chat.setting import Setting
from models.chat.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    QUANTIFIERS,
    Words,
    bare,
    is_negation,
    next_conjunct,
    word_class,
)

_RELATIVES = word_class("who that which")
_PRONOUNS = word_class("anyone anybody anything everyone everybody everything someone somebody something")
_EXISTING = word_class("some several someone somebody something a an")


class Quantified(NamedTuple):
    group: Words
    mark: str
    relative: Words
    """With its pronoun."""
    claim: Words


def group_ends(words: Words, setting: Setting) -> list[int]:
    """Where a quantified or described subject could end; nowhere if the words do not open with one."""
    if setting.has_subject or setting.in_relative or bare(words[0]) in PREPOSITIONS:
        return []
    verbs = [at for at, word in enumerate(words) if bare(word) in AUXILIARIES or is_negation(word)]
    stop = min([*verbs, *(force.start for force in force_candidates(words)), len(words) - 1])
    stop = min(stop, next_conjunct(words, -1)) if setting.negated else stop
    if relatives := [at for at in range(1, min(stop + 1, len(words) - 2)) if bare(words[at]) in _RELATIVES]:
        return relatives[:1]
    if bare(words[0]) not in QUANTIFIERS | _PRONOUNS:
        return []
    unfinished = DETERMINERS | PREPOSITIONS | CONJUNCTIONS
    return [
        end
        for end in range(1, stop + 1)
        if bare(words[end - 1]) not in unfinished and bare(words[end]) not in unfinished
    ]


def read_quantified(asker: Asker, words: Words, ends: list[int]) -> Quantified:
    answer = asker.ask(steps.QUANTIFIED, words)
    end = claim = answer.end_of("group", words, 0, ends)
    marks = {"all": ""} | ({"some": ":some"} if bare(words[0]) in _EXISTING else {})
    mark = answer.choice("how many", marks)
    if bare(words[end]) in _RELATIVES and end + 2 < len(words):
        forces = force_candidates(words)
        starts = [at for at in range(end + 2, len(words)) if not any(one.start < at < one.end for one in forces)]
        last = max([force.start for force in forces if force.start >= end + 2], default=len(words))
        claim = answer.end_of("which", words, end, [at for at in starts if at <= last] or [end + 2])
    return Quantified(words[:end], mark, words[end:claim], words[claim:])
