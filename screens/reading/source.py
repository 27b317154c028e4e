"""Which words of the sentence a node of its reading covers."""

from difflib import SequenceMatcher

from textual.content import Content

from grammars.reading.edits import Path, paths
from grammars.reading.tree import Node
from screens.text import plain


def with_source_marked(text: str, reading: Node, path: Path) -> Content:
    """An edited reading may have other words than the sentence, so the two are aligned first."""
    owned = [(word, at[: len(path)] == path) for at, node in paths(reading) for word in node.words.split()]
    words = text.split()
    marked = set()
    matcher = SequenceMatcher(None, [word for word, _ in owned], words, autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        for index in range(first, last):
            if start < end and owned[min(start + index - first, end - 1)][1]:
                marked.add(index)
    content, offset = plain(" ".join(words)), 0
    for index, word in enumerate(words):
        if index in marked:
            content = content.stylize("reverse $text-accent", offset, offset + len(word) + (index + 1 in marked))
        offset += len(word) + 1
    return content
