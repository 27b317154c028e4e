"""Finds the headings, clause numbers and lists that paragraphs stand under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.documents.document import Block
from auditor.documents.limits import MAX_LIST_DEPTH, enforce
from auditor.documents.markers import BULLET, Kind, Marker, confirmed_markers, find_marker
from auditor.documents.paragraphs import Paragraph
from auditor.documents.wording import (
    AUXILIARIES,
    could_be_title,
    dangles,
    ends_in_abbreviation,
    ends_sentence,
    has_subject_and_verb,
    is_title_case,
    lower_words,
    opens_sentence,
    states_something,
)

_RUN_IN_HEADING = re.compile(r"([^.:!?]{2,90}?) ?(\.|:| [-–—]) (?=[\"“(]?[A-Z]|\([a-z]\))")
_CLAUSE_NAMES = ("article", "section", "clause", "rule", "§")


@dataclass
class _Node:
    """A paragraph that later ones may stand under."""

    paragraph: Paragraph
    marker: Marker | None
    index: int
    label: str = ""
    title: str = ""
    is_heading: bool = False
    is_item: bool = False

    @property
    def indent(self) -> int:
        return self.paragraph.first.indent

    @property
    def level(self) -> int:
        return self.paragraph.first.heading_level

    @property
    def is_numbered(self) -> bool:
        return self.marker is not None and self.marker.kind is not Kind.BULLET

    @property
    def announces_list(self) -> bool:
        text = self.paragraph.text
        return text.endswith((":", "—", "–", " -")) or (dangles(text) and not re.search(r"(?:,|\band|\bor)$", text))


def outline(paragraphs: Sequence[Paragraph]) -> tuple[Block, ...]:
    nodes = _nodes(paragraphs)
    uses_full_stops = any(ends_sentence(paragraph.text) for paragraph in paragraphs)
    blocks = []
    stack: list[_Node] = []
    for node, following in zip(nodes, [*nodes[1:], None], strict=True):
        node.is_item = _is_item(node, stack)
        _find_title(node, stack[-1] if stack else None, following, uses_full_stops)
        stack = _enclosing(node, stack)
        enforce(len(stack), MAX_LIST_DEPTH, "levels of headings and lists")
        node.label = _label(node, stack[-1] if stack else None)
        is_listed = bool(stack) and (node.marker is not None or node.is_item) and not node.is_heading
        headings = [outer.title for outer in stack if outer.title]
        if node.title and node.title != node.paragraph.text.rstrip(".:"):
            headings.append(node.title)
        blocks.append(
            Block(
                text=node.paragraph.text,
                places=node.paragraph.places,
                label=node.label,
                headings=tuple(headings),
                item_of=stack[-1].index if is_listed else None,
                is_heading=node.is_heading,
            )
        )
        stack.append(node)
    return tuple(blocks)


def _nodes(paragraphs: Sequence[Paragraph]) -> list[_Node]:
    """One node a marker, so that "2.1 (a) text" opens both 2.1 and (a)."""
    nodes: list[_Node] = []
    for paragraph, typed in zip(paragraphs, confirmed_markers(each.text for each in paragraphs), strict=True):
        markers = []
        if supplied := paragraph.first.marker:
            markers.append(find_marker(supplied) or find_marker(supplied + ".") or find_marker(BULLET))
        while typed and not paragraph.first.is_row and len(markers) < 4:
            markers.append(typed)
            paragraph = paragraph.after(typed.length)
            typed = find_marker(paragraph.text)
            typed = None if typed and typed.is_doubtful and not _extends(typed, markers[-1]) else typed
        *outer, own = (
            [marker for marker in markers if marker and marker.kind is not Kind.BULLET] or markers[:1] or [None]
        )
        for marker in outer:
            nodes.append(_Node(replace(paragraph, text=""), marker, len(nodes)))
        nodes.append(_Node(paragraph, own, len(nodes)))
    return nodes


def _extends(marker: Marker | None, outer: Marker | None) -> bool:
    if marker is None or outer is None:
        return False
    return marker.number.startswith(outer.number.removesuffix(".0") + ".")


def _is_item(node: _Node, stack: list[_Node]) -> bool:
    """Whether it belongs to a list that was announced, with a marker or without."""
    if not stack or node.level or node.paragraph.first.is_row:
        return False
    previous, text = stack[-1], node.paragraph.text
    if node.marker:
        return previous.announces_list or any(outer.is_item and _is_sibling(node, outer) for outer in stack)
    is_fragment = text[:1].islower() or not (ends_sentence(text) or has_subject_and_verb(text[:300]))
    if previous.announces_list:
        needs_more = dangles(previous.paragraph.text.rstrip(":—–- "))
        return is_fragment or needs_more or node.indent > previous.indent
    if not previous.is_item or previous.marker or node.indent != previous.indent:
        return False
    is_set_alike = node.paragraph.first.start is previous.paragraph.first.start
    is_open = not ends_sentence(previous.paragraph.text)
    return node.indent > stack[-2].indent or (is_fragment and is_open and (is_set_alike or text[:1].islower()))


def _find_title(node: _Node, previous: _Node | None, following: _Node | None, uses_full_stops: bool) -> None:
    text = node.paragraph.text
    title = text.rstrip(".:")
    if node.paragraph.first.is_row or not text:
        return
    has_subclauses = following is not None and _extends(following.marker, node.marker)
    if node.level:
        node.title = title
        node.is_heading = not states_something(text) and len(text.split()) <= 30
    elif could_be_title(text) and following and _stands_like_heading(node, previous, following):
        is_question = has_subclauses and lower_words(text)[:1] in (["when"], ["where"]) and not node.announces_list
        # The longer a line in ordinary case, the likelier a verb that the clues miss.
        looks_like_title = _is_set_off(text) or has_subclauses or len(text.split()) <= (5 if uses_full_stops else 1)
        node.is_heading = is_question or (looks_like_title and not states_something(text))
        heads_section = has_subclauses or (node.is_numbered and following.marker is None and uses_full_stops)
        if node.is_heading or (heads_section and not ends_sentence(text) and not node.announces_list):
            node.title = title
    elif run_in := _run_in_heading(node):
        node.title = run_in[1]
        node.paragraph = node.paragraph.after(run_in.end())


def _is_set_off(text: str) -> bool:
    return is_title_case(text) or text.isupper()


def _stands_like_heading(node: _Node, previous: _Node | None, following: _Node) -> bool:
    text = node.paragraph.text
    has_subclauses = _extends(following.marker, node.marker)
    is_bulleted = node.paragraph.first.marker == BULLET or (node.marker is not None and not node.is_numbered)
    if is_bulleted or re.search(r"[.:] ", text):
        return False
    ends_list = previous is not None and _is_sibling(node, previous) and not ends_sentence(previous.paragraph.text)
    opens_section = node.is_numbered and _is_set_off(text) and not following.paragraph.text[:1].islower()
    if not has_subclauses and (ends_list or (node.is_item and not opens_section)):
        return False
    if node.is_numbered and _is_sibling(following, node) and following.indent <= node.indent:
        return False
    if text.endswith(":") or ends_sentence(text):
        if text.endswith(":") and not _is_set_off(text):
            return False
        heads_prose = _is_set_off(text) and _is_prose(following)
        return text.endswith("?") or (node.is_numbered and (has_subclauses or heads_prose))
    return not dangles(text)


def _is_prose(node: _Node) -> bool:
    return node.marker is None and ends_sentence(node.paragraph.text) and not node.paragraph.text[0].islower()


def _run_in_heading(node: _Node) -> re.Match[str] | None:
    text = node.paragraph.text
    found = _RUN_IN_HEADING.match(text)
    if not found or not could_be_title(found[1]) or states_something(found[1]):
        return None
    title, rest = found[1], text[found.end() :]
    is_set_off = _is_set_off(title)
    if found[2] != ".":
        # "Contractors: No access" needs its first word.
        has_own_subject = opens_sentence(rest) and not AUXILIARIES.isdisjoint(lower_words(rest[:100]))
        return found if node.is_numbered and is_set_off and has_own_subject else None
    if ends_in_abbreviation(title + ".", rest) or (node.is_item and not node.is_numbered):
        return None
    return found if is_set_off or (node.is_numbered and not node.is_item and len(title.split()) <= 6) else None


def _is_sibling(node: _Node, other: _Node) -> bool:
    mine, theirs = node.marker, other.marker
    if mine is None or theirs is None or mine.kind is not theirs.kind:
        return False
    if mine.kind is Kind.BULLET:
        return abs(node.indent - other.indent) <= 1 and mine.shape == theirs.shape
    if mine.kind is Kind.DOTTED:
        return mine.number.count(".") == theirs.number.count(".")
    return mine.shape == theirs.shape and (mine.kind is Kind.NAMED or _way(mine) == _way(theirs))


def _way(marker: Marker) -> str:
    positions = marker.positions()
    return min(positions, key=lambda way: positions[way])


def _enclosing(node: _Node, stack: list[_Node]) -> list[_Node]:
    """What stays open when this node begins."""
    if node.level:
        return [outer for outer in stack if 0 < outer.level < node.level]
    floor = max((depth + 1 for depth, outer in enumerate(stack) if outer.level), default=0)
    if not floor and stack and stack[0].index == 0 and stack[0].is_heading and not stack[0].marker:
        floor = 1 if node.marker or not node.is_heading or _case(node) != _case(stack[0]) else 0
    if floor and _resumes_numbering(node, stack[floor - 1], stack[floor:]):
        floor -= 1
    fixed, rest = stack[:floor], stack[floor:]
    if node.marker is None:
        return fixed + _enclosing_unmarked(node, rest)
    if node.marker.kind is Kind.DOTTED:
        return fixed + _enclosing_dotted(node, rest)
    return fixed + _enclosing_counted(node, node.marker, rest)


def _resumes_numbering(node: _Node, heading: _Node, below: list[_Node]) -> bool:
    """Whether an ordinary clause carries on the series of a numbered heading, and so ends its section."""
    is_first = node.marker is not None and 1 in node.marker.positions().values()
    return _is_sibling(node, heading) and not is_first and not any(_is_sibling(node, outer) for outer in below)


def _case(node: _Node) -> tuple[bool, bool]:
    return node.title.isupper(), node.index == 0


def _enclosing_unmarked(node: _Node, stack: list[_Node]) -> list[_Node]:
    if node.is_item:
        return stack if not stack or stack[-1].announces_list else stack[:-1]
    for depth, outer in enumerate(stack):
        if node.is_heading:
            stays = outer.is_heading and not node.title.isupper() and (outer.is_numbered or outer.title.isupper())
        else:
            is_clause = outer.marker is not None and outer.marker.number[:1].isdigit() and not outer.is_item
            stays = bool(outer.title) or is_clause or (outer.marker is not None and node.indent > outer.indent)
            stays = stays and (outer.is_heading or outer.marker is not None)
        if not stays:
            return stack[:depth]
    return stack


def _enclosing_dotted(node: _Node, stack: list[_Node]) -> list[_Node]:
    for depth, outer in enumerate(stack):
        if outer.marker is None:
            first_item = stack[depth + 1].marker if depth + 1 < len(stack) else node.marker
            lists_clauses = outer.announces_list and first_item is not None and first_item.kind is Kind.DOTTED
            stays = outer.is_heading or lists_clauses
        else:
            is_division = outer.marker.kind is Kind.NAMED and "." not in outer.marker.number
            stays = _extends(node.marker, outer.marker) or is_division
        if not stays:
            return stack[:depth]
    return stack


def _enclosing_counted(node: _Node, marker: Marker, stack: list[_Node]) -> list[_Node]:
    is_first = 1 in marker.positions().values()
    if is_first and stack and stack[-1].announces_list and marker.kind is not Kind.NAMED:
        # A list that starts again replaces an earlier one, unless it is nested in it.
        kept = [outer for outer in stack[:-1] if outer.title or outer.announces_list or not _is_sibling(node, outer)]
        return [*kept, stack[-1]]
    innermost_first = list(enumerate(stack))[::-1]
    earlier = [depth for depth, outer in innermost_first if outer.marker and marker.follows(outer.marker)]
    if earlier:
        return stack[: min(earlier, key=lambda depth: abs(stack[depth].indent - node.indent))]
    for depth, outer in innermost_first:
        if _is_sibling(node, outer) and node.indent <= outer.indent + 1 and not (is_first and outer.is_heading):
            return stack[:depth]
    if marker.kind is Kind.NAMED:
        is_clause = marker.shape in _CLAUSE_NAMES
        return [outer for outer in stack if is_clause and outer.marker and outer.marker.kind is Kind.NAMED]
    if node.is_heading and marker.shape == "." and marker.number.isdigit():
        return [outer for outer in stack if outer.is_heading and outer.marker]
    return [outer for outer in stack if outer.marker is None or outer.is_numbered or outer.indent <= node.indent]


def _label(node: _Node, parent: _Node | None) -> str:
    inherited = parent.label if parent else ""
    marker = node.marker
    if marker is None or marker.kind is Kind.BULLET:
        return inherited
    if marker.kind is Kind.NAMED and marker.shape not in _CLAUSE_NAMES:
        return f"{marker.shape.title()} {marker.number}"
    if marker.kind is not Kind.COUNTED:
        return marker.number
    # Parts and schedules group clauses without numbering them.
    stands_alone = not inherited or " " in inherited or (node.level > 0 and marker.number.isdigit())
    return marker.number if stands_alone and marker.shape == "." else f"{inherited}({marker.number})"
