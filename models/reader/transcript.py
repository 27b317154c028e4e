"""What the reader sees and writes, shared by training and decoding.

The model takes in the whole sentence, then START, then the words again one at a time. After each word it names the
tags that belong *before* that word, or GO_ON. Seeing the word first makes the choice far easier to learn.
"""

import unicodedata
from typing import NamedTuple

from grammars.reading.tags import MODEL_TAGS

FORMAT = "tags-1"
GO_ON, START = "go-on", "start"
CHOICES = (*MODEL_TAGS, GO_ON)
ADDED_TOKENS = tuple(f"<|{name}|>" for name in (*CHOICES, START))

_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")


class Request(NamedTuple):
    text: str
    may_skip: bool = True


class Tagged(NamedTuple):
    request: Request
    reading: str | None  # None where the sentence is too long for the model
    confidence: float  # the probability of the least sure choice


def shown_words(sentence: str) -> list[str]:
    """Each word as it is tokenised: typing habits must not change a reading."""
    if sum(map(str.isupper, sentence)) > 2 * sum(map(str.islower, sentence)):
        sentence = sentence.capitalize()
    return [" " + unicodedata.normalize("NFC", word).translate(_PLAIN_QUOTES) for word in sentence.split()]
