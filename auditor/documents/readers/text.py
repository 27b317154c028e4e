"""Plain text."""

from collections.abc import Iterator
from itertools import groupby

from auditor.documents.lines import Line, Start, typed_line
from auditor.documents.markers import is_only_marker
from auditor.documents.readers.tables import Row, table_lines
from auditor.documents.wording import ends_sentence


def read_text(text: str) -> list[Line]:
    # Only newlines count towards line numbers, as in an editor, but other separators still break the line.
    numbered = [
        (part, number) for number, line in enumerate(text.split("\n"), start=1) for part in line.splitlines() or [""]
    ]
    lines: list[Line] = []
    for has_cells, group in groupby(numbered, key=lambda entry: _has_cells(entry[0])):
        run = list(group)
        lines += _tables(run) if has_cells else _typed(run)
    return lines


def _typed(run: list[tuple[str, int]]) -> list[Line]:
    return [typed_line(text, number, Start.LINE) for text, number in run]


def _tables(run: list[tuple[str, int]]) -> Iterator[Line]:
    # A spreadsheet gives every row as many tabs, empty cells included. In a typed table, outer tabs mean nothing.
    is_pasted = len({text.count("\t") for text, _ in run}) == 1

    def cells(entry: tuple[str, int]) -> Row:
        text, number = entry
        return [[Line(cell, number)] for cell in (text if is_pasted else text.strip()).split("\t")]

    for _, group in groupby(run, key=lambda entry: len(cells(entry))):
        rows = list(group)
        yield from table_lines(list(map(cells, rows)), has_header=False) if len(rows) > 1 else _typed(rows)


def _has_cells(text: str) -> bool:
    """A table pasted as text has tabs between its cells. A tab after a clause number or a sentence is only a space."""
    first, *rest = text.strip().split("\t")
    return bool(rest) and not is_only_marker(first.strip()) and not ends_sentence(first)
