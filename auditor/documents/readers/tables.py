"""Turns the rows of a table into lines of the form "Header: value; Header: value"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

from auditor.documents.cleaning import clean
from auditor.documents.lines import Line, Start
from auditor.documents.markers import is_only_marker
from auditor.documents.wording import ends_sentence, states_something

type Cell = list[Line]
type Row = list[Cell]
MAX_SPAN = 64
_MAX_PARAGRAPHS_IN_CELL = 3


def table_lines(rows: Sequence[Row], has_header: bool) -> list[Line]:
    """A cell that spans several columns or rows is given in each of them."""
    rows = [row for row in rows if any(map(_text, row))]
    header: list[str] = []
    lines: list[Line] = []
    for index, row in enumerate(rows):
        cells = [cell for column, cell in enumerate(row) if _text(cell) and (not column or cell is not row[column - 1])]
        if len(cells) == 2 and not header and is_only_marker(_text(cells[0])):
            lines += [replace(cells[1][0], marker=_text(cells[0])), *cells[1][1:]]
        elif len(cells) == 1 or any(map(_is_page_layout, cells)):
            lines += [line for cell in cells for line in cell]
        elif not header and index < min(2, len(rows) - 1) and (has_header or _looks_like_header(row)):
            header = [_text(cell).removesuffix(":") for cell in row]
        else:
            number = max(cell[0].number for cell in cells)
            lines.append(Line(_row_text(row, cells, header), number, Start.PARAGRAPH, cells[0][0].page, is_row=True))
    return lines


def _text(cell: Cell) -> str:
    return clean(" ".join(line.text for line in cell))


def _is_page_layout(cell: Cell) -> bool:
    paragraphs = sum(line.start is Start.PARAGRAPH and ends_sentence(line.text.strip()) for line in cell)
    return paragraphs > _MAX_PARAGRAPHS_IN_CELL or (len(cell) > 1 and any(line.heading_level for line in cell))


def _looks_like_header(row: Row) -> bool:
    texts = [text for text in map(_text, row) if text]
    return not any(text[0].isdigit() or text.endswith((".", ":")) or states_something(text) for text in texts)


def _row_text(row: Row, cells: list[Cell], header: list[str]) -> str:
    if not header:
        name, *values = map(_text, cells)
        return f"{name.removesuffix(':')}: {'; '.join(values)}"
    named = {(name, id(cell)): _text(cell) for name, cell in zip(chain(header, repeat("")), row, strict=False)}
    return "; ".join(f"{name}: {value}" if name else value for (name, _), value in named.items() if value)
