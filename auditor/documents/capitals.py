"""Puts text that is written in capitals into the case that the model was trained on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from auditor.documents.wording import AUXILIARIES, FUNCTION_WORDS, is_english_word

_LETTERS = re.compile(r"[^\W\d_]+")
_STRESSED = re.compile(r"\b(?:MUST|SHALL|SHOULD|MAY|CANNOT|WILL|NOT|NEVER|ONLY|REQUIRED|PROHIBITED)\b")
_MAX_ACRONYM_LETTERS = 4


def _is_shouted(text: str) -> bool:
    return text.count(" ") >= 1 and sum(map(str.isupper, text)) > 3 * sum(map(str.islower, text)) + 5


class Spellings:
    """How one document writes each word inside an ordinary sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            if not _is_shouted(text):
                for word in _LETTERS.findall(text)[1:]:
                    self._counts[word.lower()][word] += 1

    def calm(self, text: str) -> str:
        if _is_shouted(text):
            calmed = _LETTERS.sub(self._usual, text)
        else:
            calmed = _STRESSED.sub(lambda found: found[0].lower(), text)
        return text[:1] + calmed[1:]

    def _usual(self, found: re.Match[str]) -> str:
        word = found[0].lower()
        if word in FUNCTION_WORDS or word in AUXILIARIES:
            return word
        if word in self._counts:
            return self._counts[word].most_common(1)[0][0]
        if len(word) == 1:
            return word if found.string[found.start() - 1] == "'" else found[0]
        if is_english_word(word):
            return word
        return found[0] if len(word) <= _MAX_ACRONYM_LETTERS else word.title()
