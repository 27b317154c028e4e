"""Plain text."""

from auditor.documents.lines import Line, Start, typed_line


def read_text(text: str) -> list[Line]:
    # Only newlines count towards line numbers, as in an editor, but other separators still break the line.
    return [
        typed_line(part, number, Start.LINE)
        for number, line in enumerate(text.split("\n"), start=1)
        for part in line.splitlines() or [""]
    ]
