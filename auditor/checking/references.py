"""Clause numbers in the text: what they point to, and which point to nothing."""

import re
from collections.abc import Iterable

from auditor.documents.document import Sentence

_NUMBER = r"(?:\d+(?:\.\d+)*|(?-i:[IVX]+)\b)(?:\s?\([a-z0-9]{1,4}\))*"
_KINDS = "clause|section|paragraph|article|rule|subsection|regulation|bylaw"
_REFERENCE = re.compile(
    rf"(?:\b(?:{_KINDS})s? |§ ?)({_NUMBER}(?:(?:,| and| or|, and) {_NUMBER})*)(?!\w|\.\d|-\d)", re.IGNORECASE
)
_OF_ANOTHER_DOCUMENT = re.compile(r"[^.;]{0,30}?\b(?:of|in|under) (?!this\b|these\b)|\W*[A-Z]")
_EVERYTHING = re.compile(
    r"\b(?:any(?:thing)? (?:other|else|to the contrary)|elsewhere|herein|(?:any|other).* (?:this|these) )",
    re.IGNORECASE,
)
_EARLIER = re.compile(r"\b(?:foregoing|above|preceding|previous|this|that|these|it)\b", re.IGNORECASE)


def labels_in(words: str) -> list[str]:
    return [re.sub(r"\s", "", label) for label in re.findall(rf"{_NUMBER}|\([a-z]{{1,4}}\)", words)]


def points_to(words: str, source: Sentence, target: Sentence) -> bool:
    """Whether words such as "subject to clause 4" or "despite the above", in `source`, take in `target`."""
    if labels := labels_in(words):
        return any(_is_within(target.label, label, source.label) for label in labels)
    if _EVERYTHING.search(words):
        return True
    if source.document != target.document:
        return False
    if re.search(r"\b(?:below|following)\b", words):
        return target.block >= source.block
    if re.search(r"\b(?:foregoing|above)\b", words):
        return target.block <= source.block
    if re.search(r"\bthis (?:policy|agreement)\b|\bthese terms\b", words, re.IGNORECASE):
        return True
    if re.search(r"\bthis (?:section|article)\b", words, re.IGNORECASE):
        return target.headings == source.headings
    return bool(_EARLIER.search(words)) and directly_follows(source, target)


def directly_follows(later: Sentence, earlier: Sentence) -> bool:
    same_list = bool(earlier.lead_in) and later.headings == earlier.headings and later.block - earlier.block < 12
    near = later.block - earlier.block in (0, 1) or (same_list and later.block > earlier.block)
    return later.document == earlier.document and near


def missing_labels(sentence: Sentence, labels: Iterable[str]) -> list[str]:
    return [
        label
        for found in _REFERENCE.finditer(sentence.own_text)
        if not _OF_ANOTHER_DOCUMENT.match(sentence.own_text, found.end()) or sentence.own_text[found.end() :][:1] == "."
        for label in labels_in(found[1])
        # Items such as (b) may be inside a sentence, where they have no label.
        if not any(_is_within(known, label.partition("(")[0], "") for known in labels)
    ]


def _is_within(label: str, cited: str, citing: str) -> bool:
    if cited.startswith("("):
        return label.endswith(cited) and label.partition("(")[0] == citing.partition("(")[0]
    return label == cited or label.startswith((f"{cited}.", f"{cited}(")) or cited.startswith(f"{label}(")
