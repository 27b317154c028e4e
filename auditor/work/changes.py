"""The things a user can do to their work."""

from collections.abc import Sequence

from auditor.guidance import Guidance
from auditor.results import Decision, Link


def set_reading(work: Guidance, text: str, reading: str | None) -> None:
    """None goes back to the model's reading."""
    if reading is None:
        work.readings.pop(text, None)
    else:
        work.readings[text] = reading


def set_link(work: Guidance, link: Link, accepted: bool | None) -> None:
    """None leaves the link to the audit again."""
    work.accepted_links.discard(link)
    work.rejected_links.discard(link)
    if accepted is not None:
        (work.accepted_links if accepted else work.rejected_links).add(Link(link.relation, link.left, link.right))


def set_override(work: Guidance, rule: str, gives_way: str) -> None:
    work.overrides.discard((gives_way, rule))
    work.overrides.add((rule, gives_way))


def decide(work: Guidance, finding: str, decision: Decision | None, cited: Sequence[str] = ()) -> None:
    if decision is None:
        work.decisions.pop(finding, None)
        work.decided_on.pop(finding, None)
    else:
        work.decisions[finding], work.decided_on[finding] = decision, tuple(cited)
