"""Proofs about pairs of rules, kept from one check to the next so that an edit is checked quickly."""

from collections.abc import Callable

from auditor.checking.proof import Proof
from auditor.checking.theory import Background, Stated, Theory
from auditor.linking.descriptions import described
from auditor.meaning.rules import Rule
from auditor.meaning.words import content

type Question = Callable[[Stated, Stated, Theory], Proof | None]


class Memo:
    def __init__(self) -> None:
        self._background: Background | None = None
        self._proofs: dict[tuple[Question, str, Rule, str, Rule], tuple[Proof | None, frozenset[str]]] = {}

    def proof(self, ask: Question, one: Stated, other: Stated, theory: Theory) -> Proof | None:
        key = (ask, one.sentence.text, one.rule, other.sentence.text, other.rule)
        if key not in self._proofs:
            phrases = [phrase for stated in (one, other) for phrase in _phrases(stated)]
            self._proofs[key] = ask(one, other, theory), frozenset(content(" ".join(phrases)))
        return self._proofs[key][0]

    def move_to(self, new: Background) -> None:
        """Forget whatever a change of definitions or links could affect."""
        old, self._background = self._background, new
        if old is None or (old.accepted, old.rejected) != (new.accepted, new.rejected):
            self._proofs = {}
        elif old != new:
            changed = _changed_words(old, new)
            self._proofs = {key: kept for key, kept in self._proofs.items() if changed and changed.isdisjoint(kept[1])}


def _phrases(stated: Stated) -> list[str]:
    exempt = [condition.text for exemption in stated.rule.exemptions for condition in exemption.conditions]
    return [stated.sentence.text, *described(stated.rule), *exempt]


def _changed_words(old: Background, new: Background) -> set[str]:
    """With every word that leads to one of them through other definitions or the user's links."""
    words: set[str] = set()
    for _, definition in set(old.definitions) ^ set(new.definitions):
        words.update(content(f"{definition.narrow} {definition.broad}"))
    steps = [(one.narrow, one.broad) for _, one in new.definitions]
    steps += [ends for link in new.accepted for ends in ((link.left, link.right), (link.right, link.left))]
    while (
        more := {word for start, end in steps if not words.isdisjoint(content(end)) for word in content(start)} - words
    ):
        words |= more
    return words
