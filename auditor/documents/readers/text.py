"""Plain text."""

from itertools import groupby

from auditor.documents.lines import Line, Start, typed_line
from auditor.documents.markers import is_only_marker
from auditor.documents.readers.tables import table_lines
from auditor.documents.wording import ends_sentence


def read_text(text: str) -> list[Line]:
    # Only newlines count towards line numbers, as in an editor, but other separators still break the line.
    numbered = [
        (part, number) for number, line in enumerate(text.split("\n"), start=1) for part in line.splitlines() or [""]
    ]
    lines: list[Line] = []
    for tabs, group in groupby(numbered, key=lambda entry: _tabs_between_cells(entry[0])):
        run = list(group)
        if tabs and len(run) > 1:
            rows = [[[Line(cell, number)] for cell in part.strip().split("\t")] for part, number in run]
            lines += table_lines(rows, has_header=False)
        else:
            lines += [typed_line(part, number, Start.LINE) for part, number in run]
    return lines


def _tabs_between_cells(text: str) -> int:
    """A table pasted as text has tabs between its cells. A tab after a clause number or a sentence is only a space."""
    first, *rest = text.strip().split("\t")
    return 0 if not rest or is_only_marker(first.strip()) or ends_sentence(first) else len(rest)
