"""Bullets and clause numbers at the start of a paragraph."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from auditor.documents.wording import opens_sentence, states_something

BULLET = "•"
_ROMAN_DIGITS = (
    (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_MAX_SPELLED_NUMBER = 399


def roman(number: int) -> str:
    if not 0 < number <= _MAX_SPELLED_NUMBER:
        return str(number)
    numeral = ""
    for value, digits in _ROMAN_DIGITS:
        count, number = divmod(number, value)
        numeral += digits * count
    return numeral


def letters(number: int) -> str:
    if not 0 < number <= _MAX_SPELLED_NUMBER:
        return str(number)
    repeats, index = divmod(number - 1, 26)
    return chr(ord("a") + index) * (repeats + 1)


_ROMAN_VALUES = {roman(number): number for number in range(1, 100)}
_LETTER_VALUES = {letters(number): number for number in range(1, 53)}


class Kind(Enum):
    BULLET = auto()
    DOTTED = auto()
    """2.1, which spells out its own place."""
    COUNTED = auto()
    """2., (b) or iv), which takes its place from what encloses it."""
    NAMED = auto()
    """Article 2 or Schedule A."""


@dataclass(frozen=True)
class Marker:
    kind: Kind
    number: str
    shape: str
    """What the markers of one list have in common, apart from the way they count."""
    length: int
    is_doubtful: bool = False
    """It may be part of the sentence, like an initial or a quantity."""

    def positions(self) -> dict[str, int]:
        """Its position in each way of counting that it fits: (i) is first in numerals and ninth in letters."""
        last = self.number.rpartition(".")[2]
        if last.isdecimal():
            return {"1": int(last)}
        ways = {"i": _ROMAN_VALUES, "a": _LETTER_VALUES}
        return {
            way if last.islower() else way.upper(): values[last.lower()]
            for way, values in ways.items()
            if last.lower() in values
        }

    def places(self, step: int = 0) -> set[tuple[str, str, int]]:
        series = self.shape + self.number.rpartition(".")[0]
        return {(series, way, position + step) for way, position in self.positions().items()}

    def follows(self, earlier: Marker) -> bool:
        return not self.places().isdisjoint(earlier.places(step=1))


_COUNT = r"(?:\d{1,3}|[a-z]{1,2}|[A-Z]|[ivxl]{1,7}|[IVXL]{1,7})"
_BULLET = re.compile(r"([•◦▪▫■□●○‣⁃∙·►▸➢➤✓✔☐\ue000-\uf8ff]) ?|([-*+–—]|o(?= [A-Z]))(?: |$)|(-)(?=[A-Za-z])")
_NAMED = re.compile(
    r"((?i:article|section|clause|rule|part|chapter|schedule|annex|appendix|exhibit) |§ ?)"
    r"(\d{1,4}(?:\.\d{1,3})*|[IVXL]{1,7}|[A-Z])(?:([.:]| ?[-–—])(?: |$)| |$)"
)
_DOTTED = re.compile(r"((?:\d{1,3}|[A-Z])(?:\.\d{1,3})+)([.)]?)(?: |$|(?=[A-Z][a-z]|\([a-z]+\)))")
_COUNTED = re.compile(rf"(\(|\[)?({_COUNT})(?(1)[)\]]|(\.\)|[.)]))(?: |$|(?=[A-Z][a-z]|\([a-z]+\)))")
_BARE_NUMBER = re.compile(r"(\d{1,2}) (?=[A-Z])")
_UNIT = re.compile(r"(?:%|of\b|per ?cent|times\b|[mb]illion|(?:minute|hour|day|week|month|year|mile)s?\b)", re.I)


def find_marker(text: str) -> Marker | None:
    if found := _BULLET.match(text):
        return Marker(Kind.BULLET, "", found[0].strip(), found.end())
    if found := _NAMED.match(text):
        rest = text[found.end() :]
        if not found[3] and (rest[:1].islower() or rest[:1] == "(" or (rest.isupper() and states_something(rest))):
            return None
        return Marker(Kind.NAMED, found[2], found[1].strip().lower(), found.end())
    if found := _DOTTED.match(text):
        rest = text[found.end() :]
        may_be_decimal = not found[2] and found[1].count(".") == 1
        if not found[2] and _UNIT.match(rest) and not rest[0].isupper():
            return None
        return Marker(Kind.DOTTED, found[1], ".", found.end(), is_doubtful=may_be_decimal and rest[:1].islower())
    if found := _COUNTED.match(text):
        is_initial = found[3] == "." and len(found[2]) == 1 and found[2].isalpha()
        marker = Marker(Kind.COUNTED, found[2], found[3] or found[1], found.end(), is_doubtful=is_initial)
        return marker if marker.positions() else None
    if found := _BARE_NUMBER.match(text):
        rest = text[found.end() :]
        if not _UNIT.match(rest) and (opens_sentence(rest) or not states_something(rest[:200])):
            return Marker(Kind.COUNTED, found[1], ".", found.end(), is_doubtful=True)
    return None


def is_only_marker(text: str) -> bool:
    marker = find_marker(text)
    return marker is not None and marker.length == len(text)


def confirmed_markers(texts: Iterable[str]) -> list[Marker | None]:
    """The marker of each text. A doubtful one counts only if the one before or after it in its series is there too."""
    markers = [find_marker(text) for text in texts]
    places = {place for marker in markers if marker for place in marker.places()}
    return [
        None if marker and marker.is_doubtful and places.isdisjoint(marker.places(1) | marker.places(-1)) else marker
        for marker in markers
    ]
