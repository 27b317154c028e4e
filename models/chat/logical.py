"""The logical step: which connective joins two parts, and where each part lies."""

from itertools import pairwise
from typing import NamedTuple

from models.chat import steps
from models.chat.asking import Asker
from models.chat.force import force_candidates
from models.chat.setting import Setting
from models.chat.words import CONJUNCTIONS, Span, Words, bare, bare_at, follows_pause, is_free, joins, matches

_ALSO = "(?:(?:and|or|but) )?"
# What each connective can mean, longest first. An empty tag leaves it inside the clause.
_MEANINGS = {
    "if and only if": {"equivalence": "iff"},
    f"{_ALSO}(?:unless|except (?:if|when|where))": {"exception": "unless"},
    f"{_ALSO}(?:(?:only |even )?if|provided that|(?:as|so) long as|in the event that)": {"condition": "if"},
    "(?:only )?(?:when|whenever|where)|provided": {"condition": "if", "detail": ""},
    "until": {"exception": "unless", "detail": ""},
    "and|but": {"both": "and", "list": ""},
    "or": {"either": "or", "list": ""},
}
_SUBORDINATE = ("if", "unless")


class Connective(NamedTuple):
    span: Span
    meanings: dict[str, str]

    @property
    def is_certain(self) -> bool:
        return all(self.meanings.values())


class Split(NamedTuple):
    """A connective with the parts before and after it, and the main part that goes on after a condition."""

    before: Words
    link: Span
    after: Words
    then: Words
    rest: Words


def connectives(words: Words, setting: Setting) -> list[Connective]:
    """The places where the words could split. Those that must split come alone."""
    found: list[Connective] = []
    for pattern, meanings in _MEANINGS.items():
        subordinates = next(iter(meanings.values())) in _SUBORDINATE
        for span in matches(pattern, words):
            if span.end < len(words) and (span.start or subordinates) and is_free(span, [one.span for one in found]):
                found.append(Connective(span, meanings))
    found = [one for one in found if "list" not in one.meanings or _may_join_clauses(words, one.span.start, setting)]
    found += [
        Connective(Span(at, at + (bare(words[at]) in CONJUNCTIONS)), {"separate": "new"})
        for at in range(1, len(words) - 1)
        if words[at - 1].endswith(";") and force_candidates(words[at:])
    ]
    if setting.in_relative:  # anything but "and" and "or" would close the relative clause
        found = [one for one in found if "list" in one.meanings]
    return [one for one in found if one.is_certain] or _between_forces(words, found) or found


def read_split(asker: Asker, words: Words, candidates: list[Connective]) -> Split | None:
    """None where the connective turns out to lie inside one clause."""
    answer = asker.ask(steps.LOGICAL, words)
    link, meanings = answer.choice("before", {" ".join(words[: one.span.start]) or "-": one for one in candidates})
    answer.choice("link", {link.text(words) or ";": None})
    if not (tag := answer.choice("kind", meanings)):
        return None
    end = len(words)
    if tag in _SUBORDINATE:
        ends = range(link.end + 1, len(words))
        pauses = [at for at in ends if follows_pause(words, at) or bare(words[at]) == "then"]
        end = answer.end_of("after", words, link.end, [*pauses, end] if link.start else pauses or [*ends, end])
    rest = end + (bare_at(words, end) == "then")
    return Split(words[: link.start], link._replace(tag=tag), words[link.end : end], words[end:rest], words[rest:])


def _may_join_clauses(words: Words, at: int, setting: Setting) -> bool:
    # One opening word is a listed subject or verb, not a clause.
    return joins(words, at) and (at > 1 or setting.has_subject or not setting.may_command)


def _between_forces(words: Words, found: list[Connective]) -> list[Connective]:
    """A clause has one force, so a conjunction between two of them joins clauses."""
    return [
        Connective(one.span, {meaning: tag for meaning, tag in one.meanings.items() if tag})
        for first, second in pairwise(force_candidates(words))
        for one in found
        if "list" in one.meanings and first.end < one.span.start < second.start
    ]
