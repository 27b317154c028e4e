"""Puts the text of PDF pages in reading order: columns, tables, and no running headers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, pairwise

from auditor.documents.lines import PAGE_NUMBER, Line, Start
from auditor.documents.markers import find_marker, is_only_marker
from auditor.documents.readers.tables import Row, table_lines
from auditor.documents.wording import MODALS, lower_words

_MARGIN_SHARE = 0.12
_MAX_MARGIN_ROWS = 4
_MIN_COLUMN_CHARACTERS = 22


@dataclass(frozen=True)
class Fragment:
    """Text on one baseline with no wide gap in it."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    is_bold: bool


@dataclass(frozen=True)
class Page:
    number: int
    height: float
    fragments: list[Fragment]


def page_lines(pages: list[Page]) -> list[Line]:
    pages, notices = _without_running_text(pages)
    columns = [(page.number, _rows(column)) for page in pages for column in _columns(page.fragments) if column]
    typesetting = _Typesetting([rows for _, rows in columns])
    lines = [line for number, rows in columns for line in typesetting.lines(rows, number)]
    return lines + [Line(text, next(typesetting.numbers), Start.PARAGRAPH, page) for text, page in notices.items()]


def _without_running_text(pages: list[Page]) -> tuple[list[Page], dict[str, int]]:
    """Also returns the repeated lines that give a rule, each with its first page, to be read once."""
    marginal: defaultdict[tuple[str, int], list[tuple[int, Fragment]]] = defaultdict(list)
    for page in pages:
        rows = _baselines(page.fragments)
        for fragment in _in_margin(rows, page) + _in_margin(rows[::-1], page):
            is_content = _gives_rule(fragment) or find_marker(fragment.text)
            pattern = fragment.text if is_content else re.sub(r"\d+", "0", fragment.text)
            marginal[pattern, round(fragment.bottom / 4)].append((page.number, fragment))
    running = set()
    notices: dict[str, int] = {}
    for (pattern, _), found in marginal.items():
        is_repeated = len({number for number, _ in found}) >= max(2, len(pages) // 3) and not is_only_marker(pattern)
        if is_repeated or PAGE_NUMBER.fullmatch(pattern):
            running.update(found)
            if _gives_rule(found[0][1]):
                notices.setdefault(pattern, found[0][0])
    kept = [[each for each in page.fragments if (page.number, each) not in running] for page in pages]
    return [
        replace(page, fragments=_without_page_number(page, own)) for page, own in zip(pages, kept, strict=True)
    ], notices


def _in_margin(rows: list[list[Fragment]], page: Page) -> list[Fragment]:
    """The first rows, if they lie near the edge and are set off from the body by a gap or another type size."""
    found: list[Fragment] = []
    for depth, (row, inner) in enumerate(zip(rows[:_MAX_MARGIN_ROWS], [*rows[1:], None], strict=False), start=1):
        first = row[0]
        if _MARGIN_SHARE < first.bottom / page.height < 1 - _MARGIN_SHARE:
            break
        if not inner or abs(first.bottom - inner[0].bottom) > 2 * first.size or first.size < inner[0].size - 0.5:
            found = [fragment for outer in rows[:depth] for fragment in outer]
    return found


def _without_page_number(page: Page, fragments: list[Fragment]) -> list[Fragment]:
    last = _rows(fragments)[-1] if fragments else []
    is_number = len(last) == 1 and last[0].text.isdecimal() and last[0].bottom < _MARGIN_SHARE * page.height
    return [each for each in fragments if not (is_number and each.bottom <= last[0].bottom)]


def _gives_rule(fragment: Fragment) -> bool:
    return not MODALS.isdisjoint(lower_words(fragment.text.replace("May", "")))


def _columns(fragments: list[Fragment]) -> Iterator[list[Fragment]]:
    """Text that crosses the gutter, such as a title, divides the page into bands that are read in turn."""
    gutter = _gutter(fragments)
    if gutter is None:
        yield fragments
        return
    bands: list[tuple[bool, list[Fragment]]] = []
    for row in _baselines(fragments):
        crosses = any(each.left < gutter < each.right for each in row)
        ends_paragraph = bool(bands) and bands[-1][0] and _is_last_line(row, bands[-1][1][-1], gutter)
        if not bands or (bands[-1][0] != crosses and not ends_paragraph):
            bands.append((crosses, []))
        bands[-1][1].extend(row)
    for crosses, band in bands:
        if crosses:
            yield band
        else:
            yield from _columns([each for each in band if each.left < gutter])
            yield from _columns([each for each in band if each.left >= gutter])


def _is_last_line(row: list[Fragment], above: Fragment, gutter: float) -> bool:
    return row[-1].right < gutter and above.bottom - row[0].bottom < 1.4 * above.size


def _gutter(fragments: list[Fragment]) -> float | None:
    """A line with prose on both sides. Table cells are shorter, and seldom run on in lower case."""
    prose = [each for each in fragments if len(each.text) >= _MIN_COLUMN_CHARACTERS]
    best, best_score = None, 0
    for edge in sorted({int(each.left) - 1 for each in fragments}):
        left = [each for each in prose if each.right <= edge]
        right = [each for each in prose if each.left >= edge]
        if len(left) < 3 or not right:
            continue
        top, bottom = max(each.bottom for each in right), min(each.bottom for each in right)
        crossing = sum(each.left < edge < each.right and bottom <= each.bottom <= top for each in fragments)
        is_prose = any(each.text[0].islower() or each.text.endswith(".") for each in left)
        is_beside = any(bottom - each.size * 3 <= each.bottom <= top + each.size for each in left)
        fills_side = 2 * len(left) > sum(each.right <= edge and not is_only_marker(each.text) for each in fragments)
        score = min(len(left), len(right)) - 3 * crossing
        if is_prose and is_beside and fills_side and score > best_score:
            best, best_score = edge, score
    return best


def _baselines(fragments: list[Fragment]) -> list[list[Fragment]]:
    rows: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda each: -each.bottom):
        if rows and rows[-1][0].bottom - fragment.bottom < fragment.size / 2:
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=lambda each: each.left) for row in rows]


def _rows(fragments: list[Fragment]) -> list[list[Fragment]]:
    """The cells on each baseline. A marker and its text are one cell."""
    rows = []
    for first, *rest in _baselines(fragments):
        cells = [first]
        for fragment in rest:
            last = cells[-1]
            is_marker = len(cells) == 1 and is_only_marker(last.text)
            if is_marker or fragment.left - last.right < fragment.size:
                cells[-1] = replace(fragment, text=f"{last.text} {fragment.text}", left=last.left)
            else:
                cells.append(fragment)
        rows.append(cells)
    return rows


class _Typesetting:
    """The document's usual type size and line spacing, against which headings and paragraph gaps show."""

    def __init__(self, columns: list[list[list[Fragment]]]) -> None:
        sizes: Counter[int] = Counter()
        for rows in columns:
            for row in rows:
                sizes[round(row[0].size)] += len(row[0].text)
        self._body_size = max(sizes, key=lambda size: sizes[size], default=0)
        self._heading_sizes = sorted((size for size in sizes if size > self._body_size), reverse=True)
        wrapped = Counter(
            round(above[0].bottom - row[0].bottom)
            for rows in columns
            for above, row in pairwise(rows)
            if row[0].text[0].islower()
        )
        self._leading = wrapped.most_common(1)[0][0] if wrapped else 1.3 * self._body_size
        self.numbers = count(1)

    def lines(self, rows: list[list[Fragment]], page: int) -> Iterator[Line]:
        left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
        index = 0
        while index < len(rows):
            table, used = self._table(rows, index, page)
            if table:
                yield from table_lines(table, has_header=all(cell.is_bold for cell in rows[index]))
                index += used
                continue
            row = rows[index]
            size, text = row[0].size, " ".join(cell.text for cell in row)
            gap = rows[index - 1][0].bottom - row[0].bottom if index else 0
            is_apart = gap > 1.2 * self._leading * max(1, size / self._body_size)
            changes_weight = index > 0 and rows[index - 1][0].is_bold and not row[0].is_bold and text[0].isupper()
            next_word = rows[index + 1][0].text.partition(" ")[0] if index + 1 < len(rows) else "a long word"
            needed = (len(next_word) + 2) * size * 0.6
            yield Line(
                text,
                next(self.numbers),
                Start.PARAGRAPH if is_apart or changes_weight else Start.LINE,
                page,
                indent=round((row[0].left - left) / (self._body_size / 2)),
                heading_level=self._heading_level(size),
                is_full=row[-1].right + needed > right and len(text) >= _MIN_COLUMN_CHARACTERS,
            )
            index += 1

    def _heading_level(self, size: float) -> int:
        return self._heading_sizes.index(round(size)) + 1 if round(size) in self._heading_sizes else 0

    def _table(self, rows: list[list[Fragment]], start: int, page: int) -> tuple[list[Row], int]:
        """The table that starts at this row, if later rows keep to its columns, and how many baselines it takes."""
        head = rows[start]
        if len(head) < 2:
            return [], 0
        borders = [(before.right + after.left) / 2 for before, after in pairwise(head)]
        grid: list[list[list[str]]] = []
        used = 0
        for row in rows[start:]:
            places = [_column_of(cell, head, borders) for cell in row]
            gap = rows[start + used - 1][0].bottom - row[0].bottom if used else 0
            is_wrapped = used > 0 and (len(row) < len(head) or all(cell.text[0].islower() for cell in row))
            is_wrapped = is_wrapped and (places[0] != 0 or row[0].text[0].islower()) and gap < 1.6 * row[0].size
            if None in places or (len(row) < 2 and not is_wrapped):
                break
            if not is_wrapped:
                grid.append([[] for _ in head])
            for place, cell in zip(places, row, strict=True):
                grid[-1][place or 0].append(cell.text)
            used += 1
        if len(grid) < 2:
            return [], 0
        numbered = zip(grid, self.numbers, strict=False)
        return [[[Line(" ".join(cell), number, page=page)] for cell in row] for row, number in numbered], used


def _column_of(cell: Fragment, head: list[Fragment], borders: list[float]) -> int | None:
    under = [index for index, title in enumerate(head) if cell.left < title.right and title.left < cell.right]
    if len(under) > 1:
        return None
    return under[0] if under else sum(border < cell.left for border in borders)
