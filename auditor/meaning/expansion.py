"""From a reading tree to statements made of single clauses."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import prod
from typing import Literal

from auditor.meaning.clauses import About, Clause, Denied, Expression, Joined, Phrase, Statement
from auditor.meaning.words import CONJUNCTIONS, PREPOSITIONS, PRONOUNS, lemma, tokens, trimmed, word_set
from grammars.reading import tags
from grammars.reading.tree import Node

# Past this, a clause's longest lists stay whole phrases.
MOST_COPIES = 36
_QUOTED_TERM = re.compile(r'(?:(?:an?|the) )?["“]', re.IGNORECASE)
_CLAUSE_NUMBER = re.compile(
    r"\b(?:clause|section|paragraph|article|rule)s? \d|\b(?:in|under) \d+\.\d+\W*$", re.IGNORECASE
)
_SUBJECTS = (*tags.WHO, *tags.WHAT)
_CARRIED = (*tags.NOUNS, *tags.VERBS, "limit")
_ITEM_OPENERS = CONJUNCTIONS - {"but"} | {"both", "and/or"}
_EXAMPLE_OPENERS = _ITEM_OPENERS | word_set(
    "including includes such as like for example instance e.g. (e.g. (including (such (for but not limited to "
    "without limitation whether"
)

type Connective = Literal["and", "or", "xor"]


def statements(reading: Node) -> list[Statement]:
    made: list[Statement] = []
    previous: _Draft | None = None
    for node in reading.children:
        main, sides = _parts(node)
        drafts = _drafts(main, previous)
        if drafts:
            # In "shall A, and shall B if C", the condition is B's alone.
            trails = node.children[0].tag == tags.MAIN and sides and len(drafts) == len(main) > 1
            if (
                trails
                and main[-1].tag == "and"
                and main[-2].text.endswith(",")
                and any(one.tag in tags.MODES for one in main[-1].children)
            ):
                made.append(_statement(node, drafts[:-1], []))
                drafts = drafts[-1:]
            made.append(_statement(node, drafts, sides))
            previous = drafts[-1]
        elif made and sides:  # a proviso with no clause of its own belongs to the statement before
            made[-1] = replace(made[-1], sides=made[-1].sides + _statement(node, [], sides).sides)
    return made


@dataclass
class _Draft:
    """A clause whose lists are not yet multiplied out."""

    join: str
    subject: Node | None
    shares_subject: bool
    passive: bool
    force: str
    force_words: str
    nodes: list[Node]
    """Its phrases and markers, the subject among them unless it is shared."""

    def has(self, tag: str) -> bool:
        return any(
            node.tag == tag or (tag == "either" and "not both" in node.words and node.tag == "aside")
            for node in self.nodes
        )


def _parts(statement: Node) -> tuple[list[Node], list[Node]]:
    """The main clauses, rejoined where a condition interrupts them, and the other parts."""
    main: list[Node] = []
    for part in statement.children:
        if part.tag in (tags.MAIN, "then") and part.children:
            first, *rest = part.children
            if main and first.tag == tags.CLAUSE and not (_has_verb(main[-1]) and _has_verb(first)):
                first = replace(main[-1], children=main.pop().children + first.children)
            main += [first, *rest]
    return main, [part for part in statement.children if part.tag not in (tags.MAIN, "then")]


def _cites_a_clause(node: Node) -> bool:
    """An exception such as "unless clause 7 applies" gives way to that clause."""
    return node.tag in ("unless", "except") and bool(_CLAUSE_NUMBER.search(node.text))


def _has_verb(clause: Node) -> bool:
    return any(node.tag in tags.VERBS for node in clause.children)


def _statement(node: Node, drafts: list[_Draft], parts: list[Node]) -> Statement:
    restricted = any(one.tag == "only" and _focus(draft, True) is None for draft in drafts for one in draft.nodes)
    sides: list[tuple[str, Expression]] = []
    for part in (part for part in parts if not _cites_a_clause(part)):
        words, kind = set(tokens(part.words)), part.tag
        if kind == "if" and words & {"even", "whether", "regardless"}:
            kind = "even if"
        elif kind == "if" and (restricted or "only" in words):
            kind = "only if"
        if side := _drafts(part.children):
            expression = _expression(side, in_condition=True)
            if sides and sides[-1][0] == kind and "or" in words:
                expression = Joined("or", (sides.pop()[1], expression))
            sides.append((kind, expression))
        elif kind == "iff":  # "and vice versa"
            sides = [("iff" if other == "if" else other, side_) for other, side_ in sides]
    has_condition = any(kind == "only if" for kind, _ in sides)
    return Statement(
        main=_expression(drafts, in_condition=False, has_condition=has_condition),
        sides=tuple(sides),
        main_first=node.children[0].tag == tags.MAIN,
        despite=tuple(one.text for one in node.walk() if one.tag == "despite"),
        yields=tuple(one.text for one in node.walk() if one.tag == "yields" or _cites_a_clause(one)),
        examples=tuple(
            (trimmed(item.words, _EXAMPLE_OPENERS), trimmed(before.words, _ITEM_OPENERS))
            for one in node.walk()
            if one.tag in _SUBJECTS
            for before in [next((c for c in reversed(one.children) if c.tag in ("also", "alt")), one)]
            for item in one.children
            if item.tag == "like"
        ),
    )


def _drafts(clauses: Sequence[Node], previous: _Draft | None = None, gap: str = "") -> list[_Draft]:
    drafts: list[_Draft] = []
    for clause in clauses:
        if any(node.tag in _CARRIED for node in clause.children):
            previous = _draft(clause, previous, gap, follows=bool(drafts))
            drafts.append(previous)
    # "must not A or B without consent": an exception at the end covers the clauses that share its force.
    for earlier, later in reversed(list(pairwise(drafts))):
        if later.shares_subject and later.force == earlier.force != "" and not earlier.has("except"):
            earlier.nodes += [node for node in later.nodes if node.tag == "except"]
    return drafts


def _draft(clause: Node, previous: _Draft | None, gap: str, follows: bool) -> _Draft:
    nodes = list(clause.children)
    forces = [node for node in nodes if node.tag in tags.MODES]
    # In "No pet may enter", the "may" does not undo the "No".
    force = next((node.tag for node in forces[::-1] if node.tag.endswith("not")), forces[-1].tag if forces else "")
    force_words = " ".join(node.words for node in forces).strip()
    subject = None if gap else _own_subject(nodes, alone=previous is None)
    own = subject or (_own_subject(nodes, alone=False) if gap and follows else None)
    if follows and own and previous and (previous.subject or gap) and _repeats(own, previous.subject):
        nodes.remove(own)
        subject = None
    passive = (subject.tag in tags.WHAT if subject else gap == "whom") or _has_by_phrase(nodes, subject)
    if subject and _QUOTED_TERM.match(subject.words):
        nodes = [
            replace(node, tag="means") if node.tag == "do" and node.words in ("is", "are") else node for node in nodes
        ]
    draft = _Draft(clause.tag, subject, False, passive, force, force_words, nodes)
    if previous is None or (not follows and subject):
        return draft
    if not _has_verb(clause) and not (subject and forces):
        shared = [node for node in previous.nodes if node.tag in tags.VERBS]
        if shared and not any(node.tag in _SUBJECTS and node is not subject for node in nodes):
            shared += [node for node in previous.nodes if node.tag in _SUBJECTS and node is not previous.subject]
        draft.nodes = shared + nodes if subject is None else nodes + shared
    if subject is None:
        draft.subject, draft.shares_subject = previous.subject, follows
        draft.passive = _stays_passive(draft.nodes, previous.passive)
        if not forces and follows:
            draft.force, draft.force_words = previous.force, previous.force_words
    return draft


def _repeats(subject: Node, earlier: Node | None) -> bool:
    is_same = bool(earlier and tokens(subject.text) == tokens(earlier.text) and subject.tag == earlier.tag)
    return is_same or trimmed(subject.words).lower() in PRONOUNS


def _has_by_phrase(nodes: list[Node], subject: Node | None) -> bool:
    return any(node.tag in tags.WHO and node is not subject and tokens(node.words)[:1] == ("by",) for node in nodes)


def _own_subject(nodes: list[Node], alone: bool) -> Node | None:
    verbs = [at for at, node in enumerate(nodes) if node.tag in tags.VERBS]
    predicate = verbs[:1] or [at for at, node in enumerate(nodes) if node.tag in tags.MODES][-1:]
    before = nodes[: predicate[0]] if predicate else []
    # In a question the subject follows its verb.
    doers = [node for node in nodes if node.tag in tags.WHO and (alone or not verbs)]
    return next((node for node in [*before, *doers] if node.tag in _SUBJECTS), None)


def _stays_passive(nodes: list[Node], was_passive: bool) -> bool:
    verb = tokens(" ".join(node.words for node in nodes if node.tag == "do"))
    if any(node.tag in tags.WHO for node in nodes):
        return True
    if not verb or any(node.tag in tags.WHAT for node in nodes) or verb[-1].endswith("ing"):
        return was_passive and not verb
    return "be" in map(lemma, verb[:-1]) or (was_passive and verb[0] != lemma(verb[0]) and verb[0][-1] != "s")


def _expression(drafts: list[_Draft], in_condition: bool, has_condition: bool = False) -> Expression:
    denied = next((at for at, draft in enumerate(drafts) if draft.has("deny")), None)
    runs: list[list[_Draft]] = []
    for at, draft in enumerate(drafts):
        if draft.shares_subject and at:
            runs[-1].append(draft)
        else:
            runs.append([draft])
    joins = [_join(run[0], drafts) for run in runs]
    parts = [_run(run, in_condition, has_condition) for run in runs]
    if denied is None:
        return _by_precedence(parts, joins)
    first = next(at for at, run in enumerate(runs) if any(draft is drafts[denied] for draft in run))
    return _by_precedence([*parts[:first], Denied(_by_precedence(parts[first:], joins[first:]))], joins[: first + 1])


def _join(draft: _Draft, among: list[_Draft]) -> Connective:
    if draft.join != "or" or (draft.shares_subject and draft.force not in ("", "must", "should")):
        return "and"  # "may A or B" permits both, and "must not A or B" forbids both
    return "xor" if any(other.has("either") for other in among) and not draft.force else "or"


def _by_precedence(parts: list[Expression], joins: list[Connective]) -> Expression:
    groups: list[list[Expression]] = []
    for at, (part, join) in enumerate(zip(parts, joins, strict=True)):
        if at and join == "and":
            groups[-1].append(part)
        else:
            groups.append([part])
    return _joined("xor" if "xor" in joins[1:] else "or", [_joined("and", group) for group in groups])


def _joined(connective: Connective, parts: list[Expression]) -> Expression:
    return parts[0] if len(parts) == 1 else Joined(connective, tuple(parts))


def _run(run: list[_Draft], in_condition: bool, has_condition: bool) -> Expression:
    """Clauses that share a subject."""
    first = run[0]
    parts = [_predicate(draft, in_condition, has_condition) for draft in run]
    joins = [_join(draft, run) for draft in run]
    leading = first.nodes[: first.nodes.index(first.subject)] if first.subject in first.nodes else []
    none = any(node.tag == "not" for node in leading)
    # "No dog barks or bites"
    if isinstance(parts[0], Denied) and (_shares_its_not(run) or (none and not any(one.has("not") for one in run[1:]))):
        body: Expression = Denied(_by_precedence([parts[0].body, *parts[1:]], joins))
    else:
        body = _by_precedence(parts, joins)
    if first.subject is None:
        return body
    connective, subjects = _items(first.subject, _focus(first, has_condition) is first.subject, fronted=True)
    if connective == "or" and first.force == "must" and not first.passive and tokens(subjects[0].words)[:1] == ("the",):
        connective, subjects = _whole(first.subject, subjects)  # the Chair or a deputy must sign, not each of them
    # "Cats or dogs are pets" speaks of both.
    is_choice = connective == "or" and not none and not first.force and (in_condition or bool(subjects[0].mark))
    connective = ("xor" if any(node.tag == "either" for node in leading) else "or") if is_choice else "and"
    return _joined(connective, [About(subject, body, none) for subject in subjects])


def _shares_its_not(run: list[_Draft]) -> bool:
    """In "does not sing or dance" and "does not both sing and dance", the "does not" covers the bare verbs too."""
    first, *later = run
    negation = [word for node in first.nodes if node.tag == "not" for word in tokens(node.words)]
    has_both = any(
        "both" in tokens(node.words)[:1] + tokens(node.words)[-1:] for node in first.nodes if node.tag in ("not", "do")
    )
    verbs = [tokens(node.words)[:1] for draft in later for node in draft.nodes if node.tag == "do"]
    return (
        len(negation) > 1
        and not any(draft.force or draft.has("either") for draft in run)
        and not any(draft.has("not") for draft in later)
        and all(verb and verb[0] == lemma(verb[0]) for verb in verbs)
        and (has_both or all(draft.join == "or" for draft in later))
    )


def _focus(draft: _Draft, has_condition: bool) -> Node | None:
    """The phrase that "only" restricts."""
    at = next((at for at, node in enumerate(draft.nodes) if node.tag == "only"), None)
    if at is None:
        return None
    following = [node for node in draft.nodes[at + 1 :] if node.tag in _CARRIED]
    if following and following[0].tag != "do":
        return following[0]
    if has_condition:
        return None
    candidates = [node for node in following or draft.nodes if node.tag in _CARRIED and node.tag != "except"]
    return candidates[-1] if candidates else None


def _predicate(draft: _Draft, in_condition: bool, has_condition: bool) -> Expression:
    focus = _focus(draft, has_condition)
    nodes = [
        node for node in draft.nodes if node.tag in _CARRIED and node is not draft.subject and not _cites_a_clause(node)
    ]
    opening = draft.nodes[: draft.nodes.index(draft.subject)] if draft.subject in draft.nodes else []
    lists = [_items(node, node is focus, fronted=node in opening) for node in nodes]
    if in_condition or draft.has("not"):  # one example is enough to meet a condition, or to belie a denial
        lists = [
            ("or" if _has_only_examples(node) else join, items)
            for node, (join, items) in zip(nodes, lists, strict=True)
        ]
    if draft.force in ("must", "should"):  # a duty to do one of several things is one duty
        lists = [
            _whole(node, items) if join == "or" else (join, items)
            for node, (join, items) in zip(nodes, lists, strict=True)
        ]
    while prod(len(items) for _, items in lists) > MOST_COPIES:
        longest = max(range(len(lists)), key=lambda at: len(lists[at][1]))
        lists[longest] = _whole(nodes[longest], lists[longest][1])

    def clause(phrases: tuple[Phrase, ...]) -> Clause:
        return Clause(draft.force, draft.force_words, "what" if draft.passive else "who", phrases)

    either = draft.has("either") and not draft.force
    body = _multiply(lists, (), clause, "and" if draft.force else "xor" if either else "or")
    negations = sum(node.tag == "not" and "nor" not in tokens(node.words) for node in draft.nodes)
    if draft.force.endswith("not"):  # the force is the net one: "No pet can enter" has one negation
        return body
    return Denied(body) if negations % 2 or (not negations and draft.has("not")) else body


def _has_only_examples(node: Node) -> bool:
    return {child.tag for child in node.children if child.tag in tags.ITEMS} == {"like"}


def _whole(node: Node, items: list[Phrase]) -> tuple[Connective, list[Phrase]]:
    listed = [node.words, *(child.words for child in node.children if child.tag in ("also", "alt"))]
    return "and", [replace(items[0], words=trimmed(" ".join(listed), _ITEM_OPENERS))]


def _multiply(
    lists: list[tuple[Connective, list[Phrase]]],
    chosen: tuple[Phrase, ...],
    clause: Callable[[tuple[Phrase, ...]], Clause],
    alternatives: Connective,
) -> Expression:
    if not lists:
        return clause(chosen)
    (connective, items), *rest = lists
    if items[0].role == "except" or items[0].only:  # every one of these limits the same clause
        return _multiply(rest, chosen + tuple(items), clause, alternatives)
    copies = [_multiply(rest, (*chosen, item), clause, alternatives) for item in items]
    return _joined(alternatives if connective == "or" else "and", copies)


def _items(node: Node, only: bool, fronted: bool = False) -> tuple[Connective, list[Phrase]]:
    role, _, mark = node.tag.partition(":")
    openers = _ITEM_OPENERS | ({"by", "for", "of"} if role == "who" else {"of"} if role == "what" else set())
    items = [Phrase(role, trimmed(node.words, openers), mark, only=only, fronted=fronted)]
    preposition = (items[0].words.lower().split() or [""])[0]
    unrestricted = 0
    for child in node.children:
        if child.tag == "alt" and tokens(child.words) == ("or", "both"):
            continue
        if child.tag in tags.ITEMS:
            words = trimmed(child.words, _EXAMPLE_OPENERS if child.tag == "like" else openers)
            if role in ("how", "except") and preposition in PREPOSITIONS and not PREPOSITIONS & set(tokens(words)[:1]):
                words = f"{preposition} {words}"
            if items[-1].sizes or items[-1].relatives:
                unrestricted = len(items)
            items.append(Phrase(role, words, mark, only=only, fronted=fronted))
        elif child.tag == "sized":
            items[unrestricted:] = [replace(one, sizes=(*one.sizes, child.words)) for one in items[unrestricted:]]
        elif child.tag in tags.RELATIVES and (drafts := _drafts(child.children, gap=child.tag)):
            relative = _expression(drafts, in_condition=True)
            items[unrestricted:] = [replace(one, relatives=(*one.relatives, relative)) for one in items[unrestricted:]]
    return "or" if any(child.tag == "alt" for child in node.children) else "and", items
