"""Repairs a splitter's sentence boundaries, and divides sentences that are too long to read."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.documents.limits import MAX_SENTENCE_WORDS
from auditor.documents.markers import find_marker, is_only_marker
from auditor.documents.wording import ends_in_abbreviation, ends_sentence, opens_sentence
from models.splitter import Span

_AFTER_FULL_STOP = re.compile(r"[.!?][\"'”’)\]]* ")
_INLINE_LABEL = re.compile(r"(?<= )\((?:[a-z]|[ivx]{1,5}|\d{1,2})\) ")
_WEAKER_AND_WEAKER_BREAKS = (
    re.compile("; "),
    re.compile(r" (?=\((?:[a-z]|[ivx]+)\) )"),
    re.compile(", "),
    re.compile(" "),
)
_NEXT_ITEM = re.compile(r"; (?:and |or )?\((?:b|ii|2)\) ")
_LONG_LIST_WORDS = 40
_CONTEXT = 60


def repair(text: str, proposed: Sequence[Span]) -> list[Span]:
    """Sentences that cover all of the text, whatever the splitter proposed."""
    # A cut before a closing quote or bracket moves past it.
    cuts = {text.find(" ", max(start - 1, 0)) + 1 for start, _ in proposed[1:]}
    cuts.update(found.end() for found in _AFTER_FULL_STOP.finditer(text) if _is_plain_start(text, found.end()))
    starts = [0]
    for cut in sorted(cuts - {0}):
        if _is_boundary(text[starts[-1] : cut - 1], text[cut : cut + _CONTEXT]):
            starts.append(cut)
    return [_trimmed(text, start, end) for start, end in pairwise([*starts, len(text)])]


def _is_plain_start(text: str, offset: int) -> bool:
    before, after = text[max(offset - _CONTEXT, 0) : offset - 1], text[offset : offset + _CONTEXT]
    return opens_sentence(after) or (
        bool(re.search(r"(?:[a-z]{3}|\bMay|\d [ap]m|%)\.$", before)) and after[:1].isupper()
    )


def _is_boundary(before: str, after: str) -> bool:
    if not ends_sentence(before) or ends_in_abbreviation(before, after) or is_only_marker(before):
        return False
    is_in_brackets = before.count("(") > before.count(")") and ")" in after.partition("(")[0]
    runs_on = after[:1].islower() and not before.endswith(".")
    return not is_in_brackets and not runs_on and any(map(str.isalnum, after))


def _trimmed(text: str, start: int, end: int) -> Span:
    return start, start + len(text[start:end].rstrip())


def is_too_long(text: str, span: Span) -> bool:
    return text.count(" ", *span) >= MAX_SENTENCE_WORDS


def is_a_long_list(text: str, span: Span) -> bool:
    """Items that semicolons part are clauses, and are read better one at a time."""
    return text.count(" ", *span) >= _LONG_LIST_WORDS and bool(_NEXT_ITEM.search(text, *span))


def inline_list(text: str, span: Span) -> tuple[Span, list[tuple[str, Span]]] | None:
    """The lead-in and the labelled items of "must (a) ...; (b) ...", if the sentence has that form."""
    labels: list[re.Match[str]] = []
    previous = None
    for found in _INLINE_LABEL.finditer(text, *span):
        marker = find_marker(found[0])
        is_reference = re.search(r"(?:clause|section|paragraph)s? $", text[max(found.start() - 12, 0) : found.start()])
        if marker and not is_reference and (marker.follows(previous) if previous else 1 in marker.positions().values()):
            labels.append(found)
            previous = marker
    if len(labels) < 2 or labels[0].start() == span[0]:
        return None
    ends = [found.start() for found in labels[1:]] + [span[1]]
    items = [(found[0].strip(), _trimmed(text, found.end(), end)) for found, end in zip(labels, ends, strict=True)]
    return _trimmed(text, span[0], labels[0].start()), items


def short_parts(text: str, span: Span) -> Iterator[Span]:
    """Divides at the strongest kind of break, nearest the middle, until every part is short enough."""
    if not is_too_long(text, span):
        yield span
        return
    start, end = span
    margin = (end - start) // 10
    for pattern in _WEAKER_AND_WEAKER_BREAKS:
        reach = (start, end) if pattern.pattern == " " else (start + margin, end - margin)
        if cuts := [found.end() for found in pattern.finditer(text, *reach)]:
            cut = min(cuts, key=lambda offset: abs(2 * offset - start - end))
            yield from short_parts(text, _trimmed(text, start, cut))
            yield from short_parts(text, (cut, end))
            return
