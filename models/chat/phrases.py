"""Which phrase may come next in a clause: the answers that the atomic step can give."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grammars.reading import tags
from models.chat.setting import Setting
from models.chat.words import (
    AUXILIARIES,
    BE,
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    Span,
    Words,
    bare,
    bare_at,
    follows_pause,
    is_amount,
    is_negation,
    joins,
    next_conjunct,
    word_class,
)

_LISTABLE = ("subject", "name", "verb", "object", "detail", "doer", "also", "except")
_PARTICLES = word_class("up out off down back away over in on")
_REMARKS = word_class("however therefore furthermore moreover please because since so accordingly")
_BEFORE_A_VERB = MODALS | word_class("to for from can cannot can't could might will won't not never don't")
_OPENS_A_DETAIL = (
    PREPOSITIONS - {"of"}
    | CONJUNCTIONS
    | _REMARKS
    | word_class("every each no not more less first again alone abroad overnight online here there using following")
)
_OPENS_AN_OBJECT = word_class("to of at up over under between about")
_NEEDS_MORE = PREPOSITIONS - _PARTICLES | DETERMINERS | CONJUNCTIONS | word_class("than least most no not in on")
_PERIODS = word_class("minute hour day week month year")
_COUNTED_FROM = word_class("after before from following prior")


@dataclass
class Clause:
    """A clause being cut into phrases from left to right."""

    words: Words
    setting: Setting
    marks: list[Span]
    """What earlier steps have tagged."""
    negated: bool
    phrases: list[Span] = field(default_factory=list)

    @property
    def at(self) -> int:
        return self.phrases[-1].end if self.phrases else 0

    def has(self, *labels: str) -> bool:
        return any(phrase.tag in labels for phrase in self.phrases)

    def options(self) -> list[Span]:
        """Never none, and each takes at least one word."""
        if marked := [mark for mark in self.marks if mark.start == self.at]:
            return marked
        stop = min([mark.start for mark in self.marks if mark.start > self.at], default=len(self.words))
        stop = min(stop, next_conjunct(self.words, self.at)) if self.negated else stop
        if joins(self.words, self.at) and self.at + 1 < len(self.words):
            return self._after_conjunction(stop)
        offered = [Span(self.at, end, label) for label in self._labels() for end in self._ends(label, stop)]
        return offered or [Span(self.at, stop, "detail")]

    def _after_conjunction(self, stop: int) -> list[Span]:
        items = [Span(self.at, end, "also") for end in self._ends("also", stop)] if self._may_list() else []
        link = Span(self.at, self.at + 1, "link" if self.phrases else "remark")
        return [*items, link] if self.has("verb", *tags.MODES) or not items else items

    def _may_list(self) -> bool:
        return bool(self.phrases) and self.phrases[-1].tag in _LISTABLE

    def _labels(self) -> Iterator[str]:
        first = bare(self.words[self.at])
        forces = [phrase for phrase in self.phrases if phrase.tag in tags.MODES]
        has_subject = self.setting.has_subject or self.has("subject", "name")
        if first in _REMARKS:
            yield "remark"
        if self._may_list() and self.words[self.at - 1].endswith(","):
            yield "also"
        if not self.has("verb") and (not forces or (self.words[-1].endswith("?") and not has_subject)):
            if not has_subject and first not in PREPOSITIONS | AUXILIARIES:
                yield from ("subject", "name")
            if not self._has_force_after(self.at) and (has_subject or not self._is_a_subject(self.at)):
                yield "verb"
            if self._opens_a_detail(self.at):
                yield "detail"
            if self._follows_a_bare_negation() and not self._has_force_after(self.at):
                yield "object"
        elif not self.has("verb") and bare(self.words[forces[0].end - 1]) in _BEFORE_A_VERB and self._ends_of_verb():
            yield "verb"
        else:
            yield from self._labels_after_the_verb(first)

    def _labels_after_the_verb(self, first: str) -> Iterator[str]:
        takes_object = not self.has("object") and (first not in PREPOSITIONS or first in _OPENS_AN_OBJECT)
        if takes_object and not (self.phrases[-1].tag == "verb" and self.words[self.at - 1].endswith(",")):
            yield from ("object", "name")
        if not takes_object or self._opens_a_detail(self.at):
            yield "detail"
        if first == "by":
            yield "doer"
        if self.phrases[-1].tag in tags.MARKERS:  # "is | not | stored"
            yield "verb"

    def _ends(self, label: str, stop: int) -> list[int]:
        if label == "verb":
            return [end for end in self._ends_of_verb() if end <= stop]
        ends = [end for end in range(self.at + 1, stop) if self._may_end(label, end)] + [stop]
        if label == "name":
            return [end for end in ends if all(word[0].isupper() for word in self.words[self.at : end])]
        if label == "also":
            return [end for end in ends if end > self.at + 1 or bare(self.words[self.at]) not in CONJUNCTIONS]
        if label == "subject":  # it leaves words for a verb
            return [end for end in ends if end < len(self.words) and bare(self.words[end - 1]) not in BE]
        return ends

    def _ends_of_verb(self) -> list[int]:
        ends = []
        for at in range(self.at, len(self.words)):
            word, before = bare(self.words[at]), bare_at(self.words, at - 1)
            is_particle = at > self.at and word in _PARTICLES
            goes_on = at == self.at or is_particle or before in AUXILIARIES or _is_adverb(before)
            is_other = word in DETERMINERS | PREPOSITIONS | CONJUNCTIONS or is_amount(word) or is_negation(word)
            if not goes_on or (is_other and not is_particle):
                break
            if at > self.at or not _is_adverb(word):
                ends.append(at + 1)
        return ends

    def _may_end(self, label: str, end: int) -> bool:
        last, following = bare(self.words[end - 1]), bare(self.words[end])
        if following in CONJUNCTIONS:
            return joins(self.words, end) and end + 1 < len(self.words)  # not a list item's closing "or"
        if follows_pause(self.words, end) or label == "remark":
            return follows_pause(self.words, end) or last == "please"
        if last in _NEEDS_MORE or (last.removesuffix("s") in _PERIODS and following in _COUNTED_FROM):
            return False
        if self.has("verb", *tags.MODES) and not (label in ("subject", "also") and not self.has("object")):
            return self._opens_a_detail(end)
        if label == "detail":
            return True
        return not self._has_force_after(end) and following not in DETERMINERS | PREPOSITIONS

    def _has_force_after(self, at: int) -> bool:
        return any(mark.tag in tags.MODES and mark.start > at for mark in self.marks)

    def _is_a_subject(self, at: int) -> bool:
        """Whether the word cannot open a clause as its verb: an imperative has no ending."""
        is_inflected = self.setting.may_command and re.search(r"[^su]s$", bare(self.words[at]))
        return bool(is_inflected) or bare_at(self.words, at + 1) in AUXILIARIES - {"be", "been", "being"}

    def _follows_a_bare_negation(self) -> bool:
        """As in "isn't | tall" and "and not | rich", where no verb need come."""
        last = self.phrases[-1] if self.phrases else Span(0, 0)
        return last.tag == "not" and bare(last.text(self.words)) in ("not", "isn't", "aren't", "wasn't", "weren't")

    def _opens_a_detail(self, at: int) -> bool:
        word = bare(self.words[at])
        return word in _OPENS_A_DETAIL or _is_adverb(word) or word in ("once", "twice")


def _is_adverb(word: str) -> bool:
    return (word.endswith("ly") and not word.endswith("ply")) or word in ("also", "always", "still", "then")
