"""What every reader produces."""

import re
from dataclasses import dataclass
from enum import Enum, auto

PAGE_NUMBER = re.compile(r"page \d+(?: (?:of|/) \d+)?|[-–] ?\d+ ?[-–]", re.I)


class Start(Enum):
    """How a line stands to the one before it."""

    PARAGRAPH = auto()
    LINE = auto()
    """After a line break, which may or may not end the paragraph."""
    SAME_PARAGRAPH = auto()


@dataclass(frozen=True)
class Line:
    text: str
    number: int
    start: Start = Start.LINE
    page: int | None = None
    indent: int = 0
    """In character widths."""
    marker: str = ""
    """A bullet or number that the format supplies."""
    heading_level: int = 0
    """From 1, where the format marks a heading."""
    is_row: bool = False
    is_full: bool | None = None
    """Whether the next word would not have fitted, where the format tells."""


def typed_line(text: str, number: int, start: Start, indent: int = 0) -> Line:
    """A line whose leading spaces are its indentation."""
    text = text.expandtabs(4)
    return Line(text, number, start, indent=indent + len(text) - len(text.lstrip()))
