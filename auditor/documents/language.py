"""Refuses text that is not English. Names, invented words and shortness are no evidence against a text."""

import unicodedata
from collections.abc import Sequence

from auditor.documents.document import Passage
from auditor.documents.refusals import RefusalError
from auditor.documents.wording import is_english_word, word_set, words_of

# Neither list holds a word of the other language, or a particle of names such as "de" and "van".
_ENGLISH = word_set(
    "the and are not must shall may should if then every some or that this with from be has have it you they"
    " who which by does can all"
)
_FOREIGN = word_set(
    "und ist nicht sind ein eine einen müssen muss dürfen darf werden wird für mit auf alle jeder kein keine oder das"
    " les est sont pas une doit doivent peut peuvent dans avec tous tout et ne aux être"
    " los las es que una debe deben puede pueden todos por para está están"
    " não são uma deve devem pode podem os è non nel nella nelle sono gli che devono può possono tutti della"
    " het een niet zijn moet moeten mogen voor geen och är inte ska att og er ikke skal"
    " nie jest się są musi może ei ovat että ve bir için değil yang tidak harus și să este nu"
)
_MIN_UNKNOWN_WORDS = 8


def require_english(passages: Sequence[Passage]) -> None:
    if _is_foreign(" ".join(passage.text for passage in passages)[:20_000]):
        raise RefusalError("the text is not in English, the only language that can be audited")
    foreign = [passage for passage in passages if _is_foreign(passage.text[:2_000])]
    if 4 * sum(len(passage.text) for passage in foreign) > sum(len(passage.text) for passage in passages):
        line = foreign[0].places[0].line
        raise RefusalError(f"much of the text is not in English, from line {line}; audit the English part alone")


def _is_foreign(text: str) -> bool:
    written = words_of(text)
    english = sum(word.lower() in _ENGLISH for word in written)
    if english > len(written) / 10:
        return False
    letters = "".join(written)
    if not letters.isascii() and 2 * sum("LATIN" in unicodedata.name(letter, "") for letter in letters) < len(letters):
        return True
    # Capitalised words may be names.
    words = [word.lower() for word in written if word[0].islower() or text.isupper()]
    foreign = [word for word in words if word in _FOREIGN]
    # Dutch has these two as well, so they count only against the weaker evidence.
    english += sum(word in ("is", "of") for word in words)
    if len(set(foreign)) >= 2 and len(foreign) > max(2 * english, len(written) / 15):
        return True
    if english > len(written) / 15:
        return False
    unknown = [word for word in words if not all(map(is_english_word, word.split("-")))]
    return len(set(unknown)) >= _MIN_UNKNOWN_WORDS and len(unknown) > len(words) / 2
