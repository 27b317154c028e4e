"""Changes to a reading's tree. Each returns the tree that its text parses back to, or raises NotationError."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammars.logic.parser import FormulaError, parse_formula
from grammars.reading import tags
from grammars.reading.notation import NotationError, parse_reading, print_reading
from grammars.reading.tree import Node

type Path = tuple[int, ...]
"""The child to take at each level, from the root."""

FORMULA = "<formula>"
CLAUSES = (tags.CLAUSE, *tags.CLAUSE_JOINS)
GROUPS = (*tags.UNWRITTEN, *tags.CLAUSE_JOINS, *tags.PART_JOINS, *tags.RELATIVES, "new")
WRAPPERS = ("if", "unless", "deny", "only")

_FAMILIES = (
    (*tags.MODES, *tags.MARKERS),
    tags.PHRASES,
    (*tags.ITEMS, "sized"),
    tags.RELATIVES,
    tags.CLAUSE_JOINS,
    tags.PART_JOINS,
)
_IN_A_CLAUSE = (*tags.MODES, *tags.MARKERS, *tags.PHRASES, *tags.ITEMS, "sized")
_OPPOSITES = {"must": "mustnot", "may": "mustnot", "mustnot": "must", "neednot": "must"}
_OPPOSITES |= {"should": "shouldnot", "shouldnot": "should", "if": "unless", "unless": "if"}
_TAG_WHEN_LATER = {tags.STATEMENT: "new", tags.MAIN: "then", tags.CLAUSE: "and"}
_TAG_WHEN_FIRST = {later: first for first, later in _TAG_WHEN_LATER.items()} | {"or": tags.CLAUSE}


def parse_checked(text: str) -> Node:
    """Like `parse_reading`, but a formula must parse too."""
    reading = parse_reading(text)
    if reading.children[0].tag == "formula":
        start = text.index(FORMULA) + len(FORMULA)
        try:
            parse_formula(text[start:])
        except FormulaError as error:
            raise NotationError(error.message, start + error.position) from None
    return reading


def no_rule(text: str) -> Node:
    return Node(tags.READING, children=(Node("skip", text),))


def node_at(reading: Node, path: Path) -> Node:
    return node_at(reading.children[path[0]], path[1:]) if path else reading


def paths(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    yield path, node
    for index, child in enumerate(node.children):
        yield from paths(child, (*path, index))


def alternatives(tag: str) -> tuple[str, ...]:
    """The tags that a node may change to, its own family first."""
    family = next((family for family in _FAMILIES if tag in family), ())
    if tag == "skip":
        return tags.PHRASES
    if tag == tags.MAIN:
        return tags.PART_JOINS
    return tuple(dict.fromkeys(family + _IN_A_CLAUSE)) if tag in _IN_A_CLAUSE else family


def retag(reading: Node, path: Path, tag: str) -> Node:
    return _settled(_spliced(reading, path, [replace(node_at(reading, path), tag=tag)]))


def reword(reading: Node, path: Path, words: str) -> Node:
    node = node_at(reading, path)
    if node.tag in tags.UNWRITTEN:
        raise NotationError("a group has no words of its own; choose a line under it")
    return _settled(_spliced(reading, path, [replace(node, words=words.strip())]))


def negate(reading: Node, path: Path) -> Node:
    """Turns a condition or a force into its opposite; in a plain statement, adds or removes "not"."""
    if (tag := node_at(reading, path).tag) in _OPPOSITES:
        return retag(reading, path, _OPPOSITES[tag])
    clause = _clause_of(reading, path)
    present = [child.tag for child in node_at(reading, clause).children]
    for index, tag in enumerate(present):
        if tag in ("not", "deny"):
            return delete(reading, (*clause, index))
    if force := next((tag for tag in present if tag in _OPPOSITES), None):
        for index in (index for index, tag in enumerate(present) if tag == force):
            reading = _spliced(reading, at := (*clause, index), [replace(node_at(reading, at), tag=_OPPOSITES[force])])
        return _settled(reading)
    verb = next((index for index, tag in enumerate(present) if tag in tags.VERBS), 0)
    return _settled(_inserted(reading, (*clause, verb), Node("not")))


def wrap(reading: Node, path: Path, tag: str) -> Node:
    """Puts a node, and the rest of its clause, under a condition, an exception, a denial or "only"."""
    clause = _clause_of(reading, path)
    start = path[len(clause)] if len(path) > len(clause) else 0
    if tag in tags.MARKERS:
        return _settled(_inserted(reading, (*clause, start), Node(tag)))
    if len(clause) > 3:
        raise NotationError("a description cannot hold a condition; move these words out of it first")
    part, phrases = node_at(reading, clause[:2]), node_at(reading, clause).children
    if len(path) <= 2:
        return retag(reading, clause[:2], tag)
    before, own, after = part.children[: clause[2]], part.children[clause[2]], part.children[clause[2] + 1 :]
    pieces = [
        replace(part, children=(*before, replace(own, children=phrases[:start]))),
        Node(tag, children=(Node(tags.CLAUSE, children=phrases[start:]),)),
        Node("then" if part.tag == tags.MAIN else part.tag, children=after),
    ]
    return _settled(_spliced(reading, clause[:2], pieces))


def add(reading: Node, path: Path, new: Node) -> Node:
    """Adds a node after the one at `path`, at the level where its tag belongs."""
    clause = _clause_of(reading, path)
    phrase = path[: len(clause) + 1] if len(path) > len(clause) else None
    if new.tag in tags.ATTACHED:
        if phrase is None:
            raise NotationError("choose the phrase that this belongs to first")
        return _settled(_inserted(reading, (*phrase, len(node_at(reading, phrase).children)), new))
    if new.tag in GROUPS:
        after = clause if new.tag in tags.CLAUSE_JOINS else clause[: 1 if new.tag == "new" else 2]
    else:
        after = phrase or (*clause, len(node_at(reading, clause).children) - 1)
    return _settled(_inserted(reading, (*after[:-1], after[-1] + 1), new))


def delete(reading: Node, path: Path) -> Node:
    remaining = _pruned(_spliced(reading, path, [])) if path else None
    if remaining is None:
        raise NotationError("nothing would be left; mark the sentence as no rule instead")
    return _settled(remaining)


def move(reading: Node, path: Path, step: int) -> Node:
    """Swaps a node with its neighbour. A phrase at the edge of its clause goes into the next clause."""
    node = node_at(reading, path)
    if path and 0 <= path[-1] + step < len(node_at(reading, path[:-1]).children):
        neighbour = (*path[:-1], path[-1] + step)
        other = node_at(reading, neighbour)
        if node.tag in CLAUSES and tags.CLAUSE in (node.tag, other.tag):  # the "or" stays between the two
            node, other = replace(other, children=node.children), replace(node, children=other.children)
        return _settled(_spliced(_spliced(reading, path, [other]), neighbour, [node]))
    clauses = [at for at, one in paths(reading) if one.tag in CLAUSES and at[: len(path)] != path]
    if path[:-1] not in clauses or not 0 <= (index := clauses.index(path[:-1]) + step) < len(clauses):
        raise NotationError("there is nowhere further to move it")
    without = _spliced(reading, path, [])
    place = 0 if step > 0 else len(node_at(without, clauses[index]).children)
    return _settled(_inserted(without, (*clauses[index], place), node))


def divide(reading: Node, path: Path, first_word: int, tag: str) -> Node:
    """Gives the node's words from `first_word` on a tag of their own."""
    node = node_at(reading, path)
    words = node.words.split()
    if node.tag in ("skip", "formula") or not 0 < first_word < len(words):
        raise NotationError("only a phrase of two or more words can be divided")
    halves = [Node(node.tag, " ".join(words[:first_word])), Node(tag, " ".join(words[first_word:]), node.children)]
    return _checked(_spliced(reading, path, halves))


def join_to_previous(reading: Node, path: Path) -> Node:
    """Drops the node's tag, so that its words continue the phrase before."""
    node = node_at(reading, path)
    earlier = [(at, one) for at, one in paths(reading) if at < path and one.tag not in tags.UNWRITTEN]
    if not earlier or node.tag in tags.UNWRITTEN:
        raise NotationError("there is no phrase before this one to join")
    at, previous = earlier[-1]
    untagged = _spliced(reading, path, node.children)
    return _checked(_spliced(untagged, at, [replace(node_at(untagged, at), words=f"{previous.words} {node.words}")]))


def _clause_of(reading: Node, path: Path) -> Path:
    """The clause that holds the node, or else the first one under it."""
    around = (path[:length] for length in range(len(path), 0, -1))
    under = (at for at, _ in paths(node_at(reading, path), path))
    for candidate in (*around, *under):
        if node_at(reading, candidate).tag in CLAUSES:
            return candidate
    raise NotationError("this reading has no clause to change")


def _spliced(node: Node, path: Path, new: Sequence[Node], removing: int = 1) -> Node:
    if not path:
        raise NotationError("choose a line under the top one")
    index, rest = path[0], path[1:]
    middle, removed = ([_spliced(node.children[index], rest, new, removing)], 1) if rest else (new, removing)
    return replace(node, children=(*node.children[:index], *middle, *node.children[index + removed :]))


def _inserted(reading: Node, path: Path, new: Node) -> Node:
    return _spliced(reading, path, [new], removing=0)


def _pruned(node: Node) -> Node | None:
    """Without empty groups, and with a joining tag on every group but the first of its level."""
    children = []
    for index, child in enumerate(filter(None, map(_pruned, node.children))):
        if index:
            children.append(replace(child, tag=_TAG_WHEN_LATER.get(child.tag, child.tag)))
        else:
            first = _TAG_WHEN_FIRST.get(child.tag)
            children.append(Node(first, "", child.children) if first else child)
    stands_alone = node.tag not in GROUPS or (node.tag == "iff" and node.words)  # "and vice versa"
    return replace(node, children=tuple(children)) if children or stands_alone else None


def _settled(reading: Node) -> Node:
    return _checked(_pruned(reading) or Node(tags.READING))


def _checked(reading: Node) -> Node:
    return parse_checked(print_reading(reading))
