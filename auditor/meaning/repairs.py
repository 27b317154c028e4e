"""Slips of the reader that the words themselves put right."""

import re
from dataclasses import replace

from grammars.reading import tags
from grammars.reading.tree import Node

_SUBJECTS = (*tags.WHO, *tags.WHAT)
_NEGATIVE_OPENING = re.compile(
    r"(?:no ?(?P<pronoun>one|body|thing)\b|(?P<neither>neither) |none of |no (?!\w+ than|longer))\W*", re.IGNORECASE
)


def repaired(node: Node) -> Node:
    children = [part for child in node.children for part in _with_its_no_apart(repaired(child), node)]
    if _is_headed(children):
        children[0] = Node("aside", children[0].text)
    return replace(node, children=tuple(children))


def _with_its_no_apart(node: Node, clause: Node) -> list[Node]:
    """The negation in "No one", "Nothing" or "Neither Ann", where the reading left it inside the noun."""
    found = _NEGATIVE_OPENING.match(node.words) if node.tag in _SUBJECTS else None
    if not found or (node.tag.endswith("name") and not found["neither"]):
        return [node]
    rest = node.words[found.end() :]
    noun = replace(node, words=f"any{found['pronoun']} {rest}".strip() if found["pronoun"] else rest or "any")
    return [noun] if any(one.tag.endswith("not") for one in clause.children) else [Node("not", found[0].strip()), noun]


def _is_headed(phrases: list[Node]) -> bool:
    """Whether a heading stands before the clause's own subject, as in "Parking: Guests must pay"."""
    first, second, *rest = [*phrases, Node(""), Node("")]
    is_a_clause = second.tag in _SUBJECTS and any(one.tag in tags.VERBS for one in rest)
    is_a_table_row = any(one.text.endswith(":") or ": " in one.text for one in phrases[1:])
    return first.tag in _SUBJECTS and first.text.endswith(":") and is_a_clause and not is_a_table_row
