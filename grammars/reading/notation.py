"""Readings to and from their tagged text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grammars.reading import tags
from grammars.reading.automaton import MisplacedError, State
from grammars.reading.tree import Node

_TAG_OR_WORDS = re.compile(r"<(?P<tag>[^<>\s]*)>|(?:\\.|[^<\\])+|(?P<stray>.)", re.DOTALL)
_FORMULA = "<formula>"


class NotationError(ValueError):
    def __init__(self, reason: str, position: int = 0) -> None:
        super().__init__(reason)
        self.position = position


class Segment(NamedTuple):
    tag: str
    words: str
    position: int = 0


def parse_reading(text: str) -> Node:
    return build_tree(_split(text))


def print_reading(reading: Node) -> str:
    pieces = []
    for tag, words, _ in segments(reading):
        escaped = words if tag == "formula" else re.sub(r"[<\\]", r"\\\g<0>", words)
        pieces.append(f"<{tag}>{escaped} " if words else f"<{tag}>")
    return "".join(pieces).rstrip()


def segments(reading: Node) -> list[Segment]:
    """The tags in the sentence's order, with each <end> that is needed."""
    kept: list[Segment] = []
    for segment in [*_flatten(reading), Segment("new", "")]:
        while segment.tag in (*tags.PART_JOINS, "new") and kept and kept[-1].tag == "end":
            kept.pop()
        kept.append(segment)
    return kept[:-1]


def build_tree(pieces: Iterable[Segment]) -> Node:
    state, position = State(), 0
    path = [_Open(tags.READING, "")]
    for tag, words, position in pieces:
        try:
            state = state.after_tag(tag)
            state = state.after_word() if words else state
        except MisplacedError as error:
            raise NotationError(str(error), position) from None
        _place(path, tag, words)
    if state.owes_words or not state.last:
        raise NotationError(f"<{state.last}> needs words" if state.last else "the reading is empty", position)
    return path[0].frozen()


def _split(text: str) -> Iterator[Segment]:
    if text.lstrip().startswith(_FORMULA):
        # Formulas use "<" freely.
        yield Segment("formula", " ".join(text.lstrip().removeprefix(_FORMULA).split()))
        return
    current: Segment | None = None
    for match in _TAG_OR_WORDS.finditer(text):
        if match["stray"]:
            raise NotationError("a literal < or \\ needs a \\ before it", match.start())
        if match["tag"] is not None:
            if current:
                yield current
            current = Segment(match["tag"], "", match.start())
        elif words := " ".join(re.sub(r"\\(.)", r"\1", match[0]).split()):
            if current is None:
                raise NotationError("words need a tag before them", match.start())
            current = current._replace(words=words)
    if current:
        yield current


def _flatten(node: Node) -> Iterator[Segment]:
    if node.tag not in tags.UNWRITTEN:
        yield Segment(node.tag, node.words)
    for child in node.children:
        yield from _flatten(child)
    if node.tag in tags.RELATIVES:
        yield Segment("end", "")


@dataclass
class _Open:
    tag: str
    words: str
    children: list[_Open] = field(default_factory=list)

    def frozen(self) -> Node:
        return Node(self.tag, self.words, tuple(child.frozen() for child in self.children))


def _place(path: list[_Open], tag: str, words: str) -> None:
    """Add a node under the open ones in `path`, which ends at a clause or above."""

    def descend(child_tag: str, child_words: str = "") -> None:
        child = _Open(child_tag, child_words)
        path[-1].children.append(child)
        path.append(child)

    def close_clause() -> None:
        if path[-1].tag in (tags.CLAUSE, *tags.CLAUSE_JOINS):
            path.pop()

    if tag in ("new", "skip", "formula"):
        del path[1:]
        descend(tag, words)
        return
    if len(path) == 1:
        descend(tags.STATEMENT)
    if tag in tags.PART_JOINS:
        del path[2:]
        descend(tag, words)
        return
    if len(path) == 2:
        descend(tags.MAIN)
    if tag == "end":
        close_clause()
        del path[-2:]  # the relative, and the phrase it hangs on
    elif tag in tags.CLAUSE_JOINS:
        close_clause()
        descend(tag, words)
    elif tag in tags.ATTACHED:
        phrases = path[-1].children
        # Asides that interrupt a phrase move under it, so that the words keep their order.
        asides: list[_Open] = []
        while phrases[-1].tag == "aside":
            asides.insert(0, phrases.pop())
        phrases[-1].children += [*asides, attached := _Open(tag, words)]
        if tag in tags.RELATIVES:
            path += [phrases[-1], attached]
    else:
        if path[-1].tag not in (tags.CLAUSE, *tags.CLAUSE_JOINS):
            descend(tags.CLAUSE)
        path[-1].children.append(_Open(tag, words))
