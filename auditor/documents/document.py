"""What the rest of the auditor sees of a file."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple, Self


class Place(NamedTuple):
    """From this offset of a passage on, its text comes from this line and page."""

    offset: int
    line: int
    page: int | None


@dataclass(frozen=True)
class Passage:
    """Clean text that knows where in the file each part of it stands."""

    text: str
    places: tuple[Place, ...]

    def place_at(self, offset: int) -> Place:
        return self.places[bisect_right(self.places, offset, key=lambda place: place.offset) - 1]

    def after(self, start: int) -> Self:
        places = tuple(place._replace(offset=place.offset - start) for place in self.places)
        return replace(self, text=self.text[start:], places=places)


@dataclass(frozen=True)
class Block(Passage):
    """A paragraph, list item or table row, without its label or run-in heading."""

    label: str
    headings: tuple[str, ...]
    item_of: int | None
    """The index of the block under which this one is listed."""
    is_heading: bool
    """The text is a title and states nothing."""


@dataclass(frozen=True)
class Document:
    name: str
    sha256: str
    blocks: tuple[Block, ...]
    labels: frozenset[str]
    """Every clause and section number, those of headings included."""


@dataclass(frozen=True)
class Sentence:
    id: str
    document: str
    text: str
    """What the model reads: "lead-in: item" for a list item, with plain quotes and no shouting."""
    own_text: str
    """The words as the document has them, without the lead-in."""
    lead_in: str
    list_joiner: str
    """The word that joins the items of its list: "and", "or" or none."""
    line: int
    end_line: int
    page: int | None
    label: str
    headings: tuple[str, ...]
    block: int
    """An index into the document's blocks."""
    list_condition: str = ""
    """An "unless ..." that stands below its list."""
