"""What the user has told the audit, on top of the documents."""

from dataclasses import dataclass, field

from auditor.results import Decision, Link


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
