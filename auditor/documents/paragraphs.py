"""Joins wrapped lines into paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

from auditor.documents.cleaning import SOFT_HYPHEN, clean
from auditor.documents.document import Passage, Place
from auditor.documents.lines import PAGE_NUMBER, Line, Start
from auditor.documents.markers import Kind, Marker, find_marker, is_only_marker
from auditor.documents.wording import (
    dangles,
    ends_in_abbreviation,
    ends_sentence,
    has_subject_and_verb,
    is_command,
    is_english_word,
    is_title_case,
    lower_words,
    opens_sentence,
    opens_trailing_condition,
    states_something,
)

_ITEM_END = re.compile(r"(?:[:;—]|[;,] (?:and|or|and/or))$", re.I)
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-‐]$")
_MIN_WRAP_WIDTH = 25
_USUAL_WRAP_WIDTHS = range(55, 101)


@dataclass(frozen=True)
class Paragraph(Passage):
    first: Line


def join_lines(raw_lines: Sequence[Line]) -> list[Paragraph]:
    lines = _with_fullness(_visible(raw_lines))
    vocabulary = {word for line in lines for word in lower_words(line.text)}
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _continues(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_paragraph(group, vocabulary) for group in groups]


def _visible(lines: Sequence[Line]) -> list[Line]:
    """Cleans each line. Blank lines, ruled lines and page numbers leave a paragraph break behind."""
    visible = []
    after_gap = False
    for line in lines:
        text = clean(line.text)
        is_ruled = not any(map(str.isalnum, text)) and line.start is not Start.SAME_PARAGRAPH
        if not text or (is_ruled and not line.marker and not is_only_marker(text)) or PAGE_NUMBER.fullmatch(text):
            after_gap = after_gap or line.start is not Start.SAME_PARAGRAPH
            continue
        text += SOFT_HYPHEN if line.text.rstrip().endswith(SOFT_HYPHEN) else ""
        visible.append(replace(line, text=text, start=Start.PARAGRAPH if after_gap else line.start))
        after_gap = False
    return visible


def _with_fullness(lines: list[Line]) -> list[Line]:
    if not any(ends_sentence(line.text) or line.text[0].islower() or dangles(line.text) for line in lines):
        # Nothing runs on, so each line is a statement typed without its full stop.
        return [replace(line, start=Start.PARAGRAPH) if line.start is Start.LINE else line for line in lines]
    width = _wrap_width(lines)
    measured = []
    for line, following in pairwise(lines):
        needed = line.indent + len(line.text) + 1 + len(following.text.partition(" ")[0])
        is_full = width is not None and needed > 0.9 * width and len(line.text) < 1.5 * width
        measured.append(replace(line, is_full=is_full) if line.is_full is None else line)
    return measured + lines[-1:]


def _wrap_width(lines: list[Line]) -> int | None:
    """The width at which the text was wrapped, judged by the lines that plainly stop in mid-sentence."""
    broken = [
        line.indent + len(line.text)
        for line, following in pairwise(lines)
        if following.start is Start.LINE
        and not (ends_sentence(line.text) or _ITEM_END.search(line.text) or find_marker(following.text))
        and len(line.text) >= _MIN_WRAP_WIDTH
        and (dangles(line.text) or following.text[0].islower())
    ]
    if broken:
        return median_high(broken) + 3
    longest = max((len(line.text) for line in lines), default=0)
    return longest if longest in _USUAL_WRAP_WIDTHS and ends_sentence(lines[-1].text) else None


def _continues(group: list[Line], line: Line) -> bool:
    first, last = group[0], group[-1]
    if line.start is Start.SAME_PARAGRAPH:
        return True
    if line.marker or line.is_row or last.is_row:
        return False
    marker = find_marker(line.text)
    if len(group) == 1 and is_only_marker(last.text) and not marker and last.text[0] != "-":
        return not last.text[0].isalpha() or len(last.text) < 5 or not states_something(line.text[:200])
    if line.heading_level != last.heading_level:
        return False
    if marker and not _is_wrapped_reference(marker, first, last, line):
        return False
    is_set_apart = line.indent < first.indent or (line.start is Start.PARAGRAPH and line.indent == first.indent)
    is_item = bool(first.marker or find_marker(first.text))
    if is_item and is_set_apart and not last.is_full and opens_trailing_condition(line.text):
        return False
    if line.start is Start.PARAGRAPH:
        # A page break or double spacing can fall inside a sentence.
        is_open = not (ends_sentence(last.text) or _ITEM_END.search(last.text) or last.heading_level)
        return is_open and line.text[0].islower() and (bool(last.is_full) or dangles(last.text))
    return bool(line.heading_level) or _continues_after_line_break(first, last, line)


def _is_wrapped_reference(marker: Marker, first: Line, last: Line, line: Line) -> bool:
    """Whether a number only came to the start of the line by wrapping, as in "under clause / 2.1" or "ten / (10)"."""
    if marker.kind is Kind.BULLET or ends_sentence(last.text) or _ITEM_END.search(last.text):
        return ends_in_abbreviation(last.text, line.text) and marker.number.isdigit() and bool(last.is_full)
    if re.search(r"\b(?:clause|section|paragraph|article|rule)s?$", last.text) and last.is_full:
        return True
    opening = find_marker(first.text)
    if opening and (marker.follows(opening) or marker.number.startswith(opening.number + ".")):
        return False
    opens_clause = marker.shape != "(" and line.text[marker.length :][:1].isupper() and not dangles(last.text)
    if 1 in marker.positions().values() and (line.indent > last.indent or is_title_case(last.text) or opens_clause):
        return False
    return bool(last.is_full) and not (is_title_case(last.text) and last is first)


def _continues_after_line_break(first: Line, last: Line, line: Line) -> bool:
    if last.text.endswith(":"):
        return bool(last.is_full) and line.indent <= last.indent and not line.text[0].isupper()
    if ends_sentence(last.text):
        return bool(last.is_full) or (ends_in_abbreviation(last.text, line.text) and line.text[0].islower())
    is_unmarked_item = first.text[0].islower() and not first.marker and not find_marker(first.text)
    if is_unmarked_item and _ITEM_END.search(last.text):
        return False
    if dangles(last.text) or last.text.endswith(("-", "‐", SOFT_HYPHEN)):
        return True
    if not line.text[0].isupper():
        return bool(last.is_full) or not (is_unmarked_item or line.text[0] in '"“' or _is_title_over(last, line))
    if opens_sentence(line.text) or (last is first and _is_title_over(last, line)):
        return False
    # A rule that has reached its verb but not its full stop goes on, however ragged the margin.
    is_hanging = line.indent > first.indent and find_marker(first.text) is not None and states_something(last.text)
    is_remainder = ends_sentence(line.text) and not _is_clause(line.text[:200]) and _is_clause(last.text[:200])
    return bool(last.is_full) or is_hanging or is_remainder


def _is_clause(text: str) -> bool:
    return has_subject_and_verb(text) or is_command(text)


def _is_title_over(last: Line, line: Line) -> bool:
    changes_case = (last.text.isupper() and not line.text.isupper()) or (
        is_title_case(last.text) and not is_title_case(line.text)
    )
    return changes_case and not line.text[0].islower() and not states_something(last.text[:200])


def _paragraph(group: list[Line], vocabulary: set[str]) -> Paragraph:
    pieces = [_up_to_next(line.text, following.text, vocabulary) for line, following in pairwise(group)]
    pieces.append(group[-1].text.removesuffix(SOFT_HYPHEN))
    places, offset = [], 0
    for line, piece in zip(group, pieces, strict=True):
        places.append(Place(offset, line.number, line.page))
        offset += len(piece)
    return Paragraph("".join(pieces), tuple(places), group[0])


def _up_to_next(text: str, following: str, vocabulary: set[str]) -> str:
    """The line with the space after it, or ready to be joined to the rest of its last word."""
    if text.endswith(SOFT_HYPHEN):
        return text[:-1]
    broken, rest = _BROKEN_WORD.search(text[-60:]), lower_words(following[:60])
    if not broken or not rest or rest[0] in ("and", "or"):
        return text if re.search(r"\d-$", text[-2:]) else text + " "
    head, tail = broken[1].lower(), rest[0]
    is_one_word = head + tail in vocabulary or is_english_word(head + tail)
    return text[:-1] if is_one_word and f"{head}-{tail}" not in vocabulary else text
