"""Decides what a list item takes from the sentence that introduces it."""

import re
from collections.abc import Iterable

from auditor.documents.wording import (
    CONDITION_WORDS,
    FUNCTION_WORDS,
    MODALS,
    RULING_WORDS,
    dangles,
    ends_in_abbreviation,
    ends_sentence,
    has_subject_and_verb,
    is_auxiliary,
    is_title_case,
    lower_words,
    word_set,
)

_ITEM_ENDING = re.compile(r"(?:[;,]? (and/or|and|or|nor))?[;,]?$", re.I)
_POINTS_AT_LIST = re.compile(r"\b(?:following|as follows|below)\b", re.I)
_ONLY_AGREES = re.compile(r"\bagree[sd]? as follows$", re.I)
_LIMITING_WORDS = CONDITION_WORDS | RULING_WORDS | word_set("not no never only event case exceptions excluded")
_NEEDS_VERB = re.compile(rf"\b(?:{'|'.join(sorted(MODALS))})(?: not| never)?$")
_NEEDS_OBJECT = word_set("means include includes including either both")


def without_ending(item: str) -> str:
    """Drops the "; or" that ties an item to the next."""
    return item[:-12] + _ITEM_ENDING.sub("", item[-12:], count=1)


def joiner_of(items: Iterable[str]) -> str:
    found = (_ITEM_ENDING.search(item[-12:]) for item in items)
    words = [ending[1].lower() for ending in found if ending and ending[1]]
    return "" if not words else "and" if words[-1] == "and" else "or"


def as_lead_in(sentence: str) -> str:
    return sentence.rstrip(".:,—–- ")


def joined(lead_in: str, item: str, condition: str) -> str:
    """Items read alike wherever they come in the list, so the last loses its full stop."""
    item = without_ending(f"{without_ending(item)}, {condition}" if condition else item)
    if not lead_in:
        return item
    if _NEEDS_VERB.search(lead_in) and item[1:2].islower():
        item = item[0].lower() + item[1:]
    return f"{lead_in}: {item if ends_in_abbreviation(item) else item.removesuffix('.')}"


def heading_leads_into(heading: str, item: str) -> bool:
    """A heading such as "Prohibited items" is all that makes a rule of "Knives"."""
    gives_ruling = heading.endswith(":") or not (RULING_WORDS | MODALS).isdisjoint(lower_words(heading))
    return gives_ruling and not _is_full_sentence(item)


def leads_into(sentence: str, item: str) -> bool:
    is_full = _is_full_sentence(item)
    if ends_sentence(sentence):
        return not is_full and bool(_POINTS_AT_LIST.search(sentence))
    if sentence.endswith(";") or without_ending(sentence) != sentence.removesuffix(","):
        return False
    lead_in = as_lead_in(sentence)
    words = lower_words(lead_in)
    if not words or dangles(lead_in) or words[-1] in _NEEDS_OBJECT:
        return bool(words)
    if sentence == lead_in:
        return not is_full and not (item[:1].isupper() and ends_sentence(item))
    if not is_full:
        return not (_ONLY_AGREES.search(lead_in) and is_title_case(item))
    names_scope = not has_subject_and_verb(lead_in) and not _POINTS_AT_LIST.search(lead_in)
    return names_scope or not _LIMITING_WORDS.isdisjoint(words)


def _is_full_sentence(item: str) -> bool:
    words = lower_words(item[:300])
    if not words or is_auxiliary(words[0]) or words[0] in ("to", "not", "be"):
        return False
    if item[0].isupper() and ends_sentence(item):
        return has_subject_and_verb(item[:300]) or not MODALS.isdisjoint(words)
    # Without a capital and a full stop, only a modal in the main clause shows a sentence.
    for word in words:
        if word in ("that", "which", "who") or word in CONDITION_WORDS:
            return False
        if word in MODALS or (is_auxiliary(word) and words[0] in FUNCTION_WORDS):
            return True
    return False
