"""What the user has told the audit, on top of the documents."""

from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from auditor.results import Decision, Link, Verdict


class Cut(NamedTuple):
    """A split or a merge: neighbouring sentences, in the document's own words, and those that replace them."""

    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass
class Guidance:
    readings: dict[str, str] = field(default_factory=dict)
    """The user's own reading, by the text of the sentence or claim."""
    reviewed: set[str] = field(default_factory=set)
    """Texts of sentences."""
    accepted_links: set[Link] = field(default_factory=set)
    rejected_links: set[Link] = field(default_factory=set)
    overrides: set[tuple[str, str]] = field(default_factory=set)
    """The texts of a rule and of one that gives way to it."""
    decisions: dict[str, Decision] = field(default_factory=dict)
    """By finding id."""
    facts: list[str] = field(default_factory=list)
    """Background facts, read and checked like sentences."""
    claims: dict[str, Verdict | None] = field(default_factory=dict)
    """Saved claims, each with the answer that the user expects."""
    cuts: list[Cut] = field(default_factory=list)
    decided_on: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The texts that each decided finding cites, to show the decision once the finding is gone."""
    superseded: list[tuple[str, str]] = field(default_factory=list)
    """What another running copy saved for the same sentence or finding: its subject, and what it said."""

    def copy(self) -> Guidance:
        return Guidance(**{name: copy(value) for name, value in vars(self).items()})
