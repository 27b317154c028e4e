"""The judge's corpus: invented documents, with labelled claims and rival sentences under each sentence."""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from models.errors import ModelError
from models.judge import passage

PAIRS = Path(__file__).parent.parent / "pairs"
_LABELS = {"+": "entailment", "?": "neutral", "-": "contradiction", "~": "neutral", "!": "contradiction"}
_RIVALS = "~!"
_SHARE_WITH_A_NEIGHBOUR, _NEIGHBOURS_IF_UNMARKED = 0.6, 3
_HEADED = re.compile(r"(?:\[(.*?)\] )?(.*)")


class Pair(NamedTuple):
    first: str
    second: str
    label: str
    mark: str


@dataclass
class Entry:
    title: str
    heading: str
    context: list[str]
    text: str
    marked: list[tuple[str, str]] = field(default_factory=list)


def load_entries(path: Path) -> list[Entry]:
    entries: list[Entry] = []
    title, heading, context = "", "", list[str]()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        mark, _, rest = line.partition(" ")
        if mark == "#":
            title, heading = rest, ""
        elif mark == "##":
            heading = rest
        elif mark == "=":
            context.append(rest)
        elif mark in _LABELS and entries and not context:
            entries[-1].marked.append((mark, rest))
        elif mark in _LABELS or not line.strip():
            raise ModelError(f"{path}:{number}: expected a sentence")
        else:
            entries.append(Entry(title, heading, context, line))
            context = []
    return entries


def pairs(held_out: bool = False) -> list[Pair]:
    """One document in 12 is never trained on, so that the judge can be measured."""
    documents: dict[str, list[Entry]] = {}
    for path in sorted(PAIRS.glob("*.txt")):
        for entry in load_entries(path):
            documents.setdefault(entry.title or entry.text, []).append(entry)
    chosen = [entries for name, entries in documents.items() if (zlib.crc32(name.encode()) % 12 == 0) == held_out]
    return [pair for entries in chosen for pair in _document_pairs(entries)]


def _document_pairs(entries: list[Entry]) -> Iterator[Pair]:
    chance = random.Random(entries[0].text)
    for entry in entries:
        for mark, line in entry.marked:
            sides = [(entry.heading, entry.text), _split_heading(line)]
            if mark in _RIVALS:
                chance.shuffle(sides)
            yield Pair(passage(*sides[0], entry.context), passage(*sides[1]), _LABELS[mark], mark)
        # Most of what the judge is shown is a sentence beside a neighbour, or beside a neighbour's claim.
        others = [other for other in entries if other is not entry]
        claims = [line for mark, line in entry.marked if mark in "+-"]
        count = int(chance.random() < _SHARE_WITH_A_NEIGHBOUR) if entry.marked else _NEIGHBOURS_IF_UNMARKED
        yield from _with_neighbours(entry.heading, entry.text, others, count, chance)
        if claims:
            yield from _with_neighbours("", chance.choice(claims), others, count, chance)


def _with_neighbours(heading: str, text: str, others: list[Entry], count: int, chance: random.Random) -> Iterator[Pair]:
    words = _words(text)
    for other in sorted(others, key=lambda one: -len(_words(one.text) & words) - 2 * chance.random())[:count]:
        yield Pair(passage(other.heading, other.text, other.context), passage(heading, text), "neutral", " ")


def _split_heading(line: str) -> tuple[str, str]:
    heading, text = _HEADED.findall(line)[0]
    return heading, text


@cache
def _words(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", text.lower())}
