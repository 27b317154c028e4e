"""Slips of the reader that the words themselves put right."""

import re
from dataclasses import replace

from grammars.reading import tags
from grammars.reading.tree import Node

_SUBJECTS = (*tags.WHO, *tags.WHAT)
_NEGATIVE_OPENING = re.compile(
    r"(?:no ?(?P<pronoun>one|body|thing)\b|(?P<neither>neither) |none of |no (?!\w+ than|longer))\W*", re.IGNORECASE
)
_BANNED = "(?:prohibited|forbidden|banned|barred|precluded|prevented|restricted)"
_IS_BANNED = re.compile(rf"(?:\w+ )?{_BANNED}", re.IGNORECASE)
_NOT_BANNED = re.compile(
    rf"(?:\b(?:not|never|no longer)|n['’]t|^(?:no|neither) (?:shall|will)) (?:be )?{_BANNED}", re.IGNORECASE
)
_FROM_AN_ACT = re.compile(r"from (\w+ing)\b ?(.*)")


def repaired(node: Node) -> Node:
    children = [part for child in node.children for part in _with_its_no_apart(repaired(child), node)]
    children = _with_a_denied_ban_as_leave(children)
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


def _with_a_denied_ban_as_leave(phrases: list[Node]) -> list[Node]:
    """Both "is not prohibited" and "shall not be barred from voting" allow, though each of their words forbids."""
    act = next((one for one in phrases if one.tag == "how" and _FROM_AN_ACT.match(one.words)), None)
    verb = next((one for one in phrases if act and one.tag == "do" and _IS_BANNED.fullmatch(one.words)), None)
    force = [one for one in phrases if one.tag in (*tags.MODES, "not") or one is verb]
    if all(one.tag not in tags.MODES for one in force) or not _NOT_BANNED.search(" ".join(one.words for one in force)):
        return phrases
    mended = []
    for one in phrases:
        if one is force[-1]:
            mended.append(Node("may", "may"))
        elif verb and one is act:
            ((own_verb, thing),) = _FROM_AN_ACT.findall(one.words)
            mended.append(Node("do", own_verb))
            if thing.strip(".,;"):
                mended.append(replace(one, tag="what", words=thing))
        elif one not in force:
            mended.append(one)
    return mended


def _is_headed(phrases: list[Node]) -> bool:
    """Whether a heading stands before the clause's own subject, as in "Parking: Guests must pay"."""
    first, second, *rest = [*phrases, Node(""), Node("")]
    is_a_clause = second.tag in _SUBJECTS and any(one.tag in tags.VERBS for one in rest)
    is_a_table_row = any(one.text.endswith(":") or ": " in one.text for one in phrases[1:])
    return first.tag in _SUBJECTS and first.text.endswith(":") and is_a_clause and not is_a_table_row
