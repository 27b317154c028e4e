"""The closed word classes that narrow what the model may answer."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grammars.reading.notation import Segment

type Words = tuple[str, ...]


class Span(NamedTuple):
    start: int
    end: int
    tag: str = ""

    def text(self, words: Words) -> str:
        return " ".join(words[self.start : self.end])

    def segment(self, words: Words) -> Segment:
        return Segment(self.tag, self.text(words))


def word_class(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = word_class("is are was were am be been being")
AUXILIARIES = BE | word_class("has have had do does did can will would get gets")
MODALS = word_class("must mustn't shall shan't may should shouldn't")
CONJUNCTIONS = word_class("and or nor but and/or")
ADDING = word_class("and but")
QUANTIFIERS = word_class("all any every each some several")
DETERMINERS = QUANTIFIERS | word_class("a an the their its his your our my")
PREPOSITIONS = word_class(
    "about above across after against along among around as at before behind below between beyond by during for from "
    "in inside into near of off on onto outside over per prior through throughout to towards under until up upon via "
    "with within without when whenever where while"
)
_COMPARING = word_class("more less fewer older younger later earlier longer shorter higher lower")
_NEGATION = re.compile(r"not?|never|neither|nobody|none|cannot|\w+n't")
_AMOUNT = re.compile(
    r".*\d.*|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|hundred|thousand|half)(?:-\w+)*|once|twice|(?:hour|dai|week|month|quarter|year|annual)ly|noon|midnight"
)


def bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word).lower()


def bare_at(words: Words, at: int) -> str:
    return bare(words[at]) if 0 <= at < len(words) else ""


def is_negation(word: str) -> bool:
    return bool(_NEGATION.fullmatch(bare(word)))


def is_amount(word: str) -> bool:
    return bool(_AMOUNT.fullmatch(bare(word)))


def follows_pause(words: Words, at: int) -> bool:
    return at > 0 and words[at - 1].endswith((",", ";", ":"))


def matches(pattern: str, words: Words) -> Iterator[Span]:
    """The runs of whole words that match, ignoring case and outer punctuation."""
    text = "".join(f" {bare(word)}" for word in words) + " "
    for found in re.finditer(f" (?:{pattern})(?= )", text):
        yield Span(text.count(" ", 0, found.start()), text.count(" ", 0, found.end()))


def is_free(span: Span, taken: Iterable[Span]) -> bool:
    return all(span.end <= other.start or other.end <= span.start for other in taken)


def joins(words: Words, at: int) -> bool:
    """Whether a conjunction stands here that is no part of "ten or more", "on or before" or "whether or not"."""
    before, word, after = (bare_at(words, place) for place in (at - 1, at, at + 1))
    is_range = after in _COMPARING or (is_amount(before) and after in ("over", "under", "above", "below"))
    return word in CONJUNCTIONS and not (word == "or" and (is_range or before in ("whether", "at", "on")))


def next_conjunct(words: Words, after: int) -> int:
    """Where the next "and" or "but" stands, or else the end."""
    return next((at for at in range(after + 1, len(words) - 1) if bare(words[at]) in ADDING), len(words))
