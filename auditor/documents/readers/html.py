"""HTML, read as a stream of tags so that every piece of text keeps its source line."""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from auditor.documents.limits import MAX_LINES, MAX_MARKUP_CHARACTERS, MAX_MARKUP_DEPTH, MAX_TABLE_COLUMNS, enforce
from auditor.documents.lines import Line, Start, typed_line
from auditor.documents.markers import BULLET, letters, roman
from auditor.documents.readers.tables import MAX_SPAN, Cell, Row, table_lines
from auditor.documents.wording import word_set

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(_HEADINGS) | word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form"
    " header hr legend li main nav ol p pre section summary table tbody td tfoot th thead tr ul"
)
_UNSEEN = word_set("title script style template noscript nav svg button select del s strike")
_VOID = word_set("area base br col embed hr img input link meta source track wbr")
KNOWN_TAGS = (
    _BLOCKS
    | _UNSEEN
    | _VOID
    | word_set("a abbr b big cite code em font i iframe ins kbd label mark q small span strong sub sup time tt u var")
)
# An opening tag ends these earlier elements, looking no further out than those.
_IMPLIED_ENDS = {
    "li": (("li",), ("ol", "ul")),
    "dt": (("dt", "dd"), ("dl",)),
    "dd": (("dt", "dd"), ("dl",)),
    "td": (("td", "th"), ("table",)),
    "th": (("td", "th"), ("table",)),
    "tr": (("tr",), ("table",)),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|line-through", re.I)
_COUNTING_STYLE = re.compile(r"(lower|upper)-(alpha|latin|roman)")
_LIST_INDENT = 4


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    is_unseen: bool
    next_number: int | None = None
    rows: list[Row] = field(default_factory=list)
    has_header: bool = False
    spanning: dict[tuple[int, int], Cell] = field(default_factory=dict)
    """Cells that reach down into a later row, by row and column."""
    cell: Cell | None = None

    def whole_number(self, name: str, default: int) -> int:
        value = self.attributes.get(name, "")
        return int(value) if value.isdecimal() and len(value) < 6 else default


def read_html(text: str, newlines_are_typed: bool = False) -> list[Line]:
    enforce(len(text), MAX_MARKUP_CHARACTERS, "characters of HTML")
    reader = _Reader(newlines_are_typed)
    reader.feed(text)
    reader.close()
    return reader.lines


class _Reader(HTMLParser):
    def __init__(self, newlines_are_typed: bool) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._newlines_are_typed = newlines_are_typed
        self._open: list[_Element] = []
        self._text = ""
        self._number = 1
        self._start = Start.PARAGRAPH
        self._marker = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self._end_line(Start.PARAGRAPH)
            self._end_element(("p", *_HEADINGS), within=tuple(_BLOCKS))
        if tag in _IMPLIED_ENDS:
            self._end_element(*_IMPLIED_ENDS[tag])
        if tag == "br":
            self._end_line(Start.LINE if self._text.strip() else Start.PARAGRAPH)
        if tag in _VOID:
            return
        attributes = {name: value or "" for name, value in attrs}
        element = _Element(tag, attributes, self._is_unseen(tag, attributes))
        if tag == "li" and not element.is_unseen:
            self._marker = self._item_marker(element)
        elif table := self._innermost("table"):
            _add_to_table(table, element)
        self._open.append(element)
        enforce(len(self._open), MAX_MARKUP_DEPTH, "levels of nested elements")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line(Start.PARAGRAPH)
        self._end_element((tag,), within=() if tag in _BLOCKS | _UNSEEN else tuple(_BLOCKS))

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1].is_unseen:
            return
        if self._open and self._open[-1].tag == "sup" and data[:1].isdigit():
            # Run together, 30 days with footnote 1 or ten squared would change the number.
            data = "^" + data if self._text[-1:].isdigit() else f" [{data}]"
        are_typed = self._newlines_are_typed or self._innermost("pre") is not None
        for index, part in enumerate(data.split("\n")):
            if index and (self._text.strip() or self._innermost("pre")):
                start = Start.LINE if are_typed else Start.SAME_PARAGRAPH
                self._end_line(start if self._text.strip() else Start.PARAGRAPH)
            if not self._text.strip():
                self._number = self.getpos()[0] + index
            self._text += part

    def close(self) -> None:
        super().close()
        self._end_line(Start.PARAGRAPH)
        self._close_down_to(0)

    def _is_unseen(self, tag: str, attributes: dict[str, str]) -> bool:
        is_hidden = "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style", "")))
        is_site_footer = tag == "footer" and not self._innermost("main", "article", "section", "blockquote")
        is_inside_unseen = bool(self._open) and self._open[-1].is_unseen
        is_menu = attributes.get("role") == "navigation"
        return tag in _UNSEEN or is_hidden or is_site_footer or is_menu or is_inside_unseen

    def _innermost(self, *tags: str) -> _Element | None:
        return next((element for element in reversed(self._open) if element.tag in tags), None)

    def _item_marker(self, item: _Element) -> str:
        owner = self._innermost("ol", "ul")
        if owner is None or owner.tag == "ul":
            return BULLET
        count = item.whole_number("value", owner.next_number or owner.whole_number("start", 1))
        owner.next_number = count + 1
        way = owner.attributes.get("type", "1")
        if styled := _COUNTING_STYLE.search(owner.attributes.get("style", "")):
            way = "i" if styled[2] == "roman" else "a"
            way = way.upper() if styled[1] == "upper" else way
        if way.lower() not in ("a", "i"):
            return f"{count}."
        number = (letters if way.lower() == "a" else roman)(count)
        return f"({number})" if way.islower() else f"{number.upper()}."

    def _end_line(self, next_start: Start) -> None:
        if self._text.strip():
            depth = sum(element.tag in ("ol", "ul", "dd", "blockquote") for element in self._open)
            # Later paragraphs of an item stand to the right of its marker.
            indent = depth * _LIST_INDENT + (2 if depth and not self._marker else 0)
            text = self._text if self._innermost("pre") else self._text.lstrip(" \t")
            if self._innermost("dt") and next_start is Start.PARAGRAPH:
                text = text.rstrip().removesuffix(":") + ":"
            heading = self._innermost(*_HEADINGS)
            line = typed_line(text, self._number, self._start, indent)
            self._add([replace(line, marker=self._marker, heading_level=_HEADINGS[heading.tag] if heading else 0)])
            self._marker = ""
        self._text = ""
        self._start = next_start

    def _add(self, lines: list[Line]) -> None:
        cells = (element.cell for element in reversed(self._open) if element.cell is not None)
        target = next(cells, self.lines)
        target += lines
        enforce(len(target), MAX_LINES, "lines")

    def _end_element(self, tags: tuple[str, ...], within: tuple[str, ...]) -> None:
        for depth in reversed(range(len(self._open))):
            if self._open[depth].tag in tags:
                self._close_down_to(depth)
                return
            if self._open[depth].tag in within:
                return

    def _close_down_to(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            if element.tag == "table":
                self._add(table_lines(element.rows, element.has_header))
            elif element.tag == "li":
                self._marker = ""


def _add_to_table(table: _Element, element: _Element) -> None:
    is_cell = element.tag in ("td", "th")
    if element.tag == "tr" or (is_cell and not table.rows):
        table.rows.append([])
    if not is_cell:
        return
    row, index = table.rows[-1], len(table.rows) - 1
    if index == 0 and row:
        table.has_header = element.tag == "th"
    while (index, len(row)) in table.spanning:
        row.append(table.spanning.pop((index, len(row))))
    enforce(len(row), MAX_TABLE_COLUMNS, "table columns")
    element.cell = []
    for _ in range(max(1, min(element.whole_number("colspan", 1), MAX_SPAN))):
        for below in range(1, min(element.whole_number("rowspan", 1), MAX_SPAN)):
            table.spanning[index + below, len(row)] = element.cell
        row.append(element.cell)
