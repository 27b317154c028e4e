"""The reading tree: reading > statements > parts > clauses > phrases > what is attached to a phrase."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Node:
    tag: str
    words: str = ""
    children: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the sentence's order."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def text(self) -> str:
        return " ".join(node.words for node in self.walk() if node.words)
