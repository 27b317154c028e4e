"""Which of a sentence's words the logic does not use, and when a reading is not to be trusted."""

import re
from itertools import groupby

from auditor.meaning.words import NEGATIONS, content, stem, stems_of, tokens, trimmed, word_set
from grammars.reading import tags
from grammars.reading.signs import SIGN_TAGS, is_sign
from grammars.reading.tree import Node

DOUBTFUL_BELOW = 0.6
_DISCOURSE = stems_of(
    "however furthermore further moreover addition additionally therefore thus accordingly please note remember "
    "following provided avoidance doubt clarity party agree acknowledge understand yes similarly likewise finally "
    "exist least case true"
)
# Inside an ordinary phrase these are compared as mere words, and their logic is lost.
_OPERATORS = NEGATIONS | word_set("must shall only solely unless except prohibited forbidden")
_FORCE_WORDS = stems_of("a an the be to also even require agree")
_CONDITIONAL = re.compile(r"^\W*(?:but |and )?(?:if|when|unless|except)\b", re.IGNORECASE)
_POSITIVE = ("must", "may", "should", "do", "means", "includes")
_ORDINARY = (*tags.WHO, *tags.WHAT, "how", "do", "also", "alt", "and", "or", "if", "then", "new", *tags.RELATIVES)


def unused_words(reading: Node) -> list[str]:
    return [
        trimmed(node.words)
        for node in reading.walk()
        if (node.tag == "aside" and (set(content(node.words)) - _DISCOURSE or _OPERATORS & set(tokens(node.words))))
        or (node.tag in _ORDINARY and (_OPERATORS - {"nor"}) & set(tokens(node.words)))
        or (node.tag in SIGN_TAGS and not all(map(is_sign, node.words.split())))
        or (node.tag in _POSITIVE and {"only", "solely"} & set(tokens(node.words)))
    ]


def is_garbled(reading: Node) -> bool:
    """Whether a "not" sits in a force or verb that is read as positive, which would turn the rule round."""
    for clause in reading.walk():
        if not any(node.tag in ("mustnot", "neednot", "shouldnot", "not") for node in clause.children):
            for node in clause.children:
                if node.tag in _POSITIVE and {"not", "never", "cannot"} & set(tokens(node.words)):
                    return True
    return False


def doubts_about(confidence: float | None) -> tuple[str, ...]:
    if confidence is None or confidence >= DOUBTFUL_BELOW:
        return ()
    return (f"the model was only {confidence:.0%} sure of one of its choices",)


def forceless_wording(reading: Node) -> tuple[str, ...]:
    words = [word for node in reading.walk() if node.tag not in tags.MODES for word in tokens(node.words)]
    return tuple(word for word, _ in groupby(map(stem, words)) if word not in _FORCE_WORDS)


def is_all_aside(reading: Node) -> bool:
    return all(
        node.tag == "aside" and not _OPERATORS & set(tokens(node.words)) for node in reading.walk() if node.words
    )


def conditions_set_aside(reading: Node) -> list[str]:
    return [trimmed(node.words) for node in reading.walk() if node.tag == "aside" and _CONDITIONAL.search(node.words)]
