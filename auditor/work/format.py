"""Saved work to and from JSON values."""

from functools import cache
from typing import Any, cast, get_args

from auditor.guidance import Cut, Guidance
from auditor.results import Decision, Link, LinkRelation, Verdict
from grammars.reading.edits import parse_checked
from grammars.reading.notation import NotationError

VERSION = 1


class FormatError(ValueError):
    """Completes the sentence "The saved work ..."."""


def to_json(work: Guidance) -> dict[str, Any]:
    """Sets are sorted, so that two versions of a file diff well."""
    links = [("accepted", link) for link in work.accepted_links] + [("rejected", link) for link in work.rejected_links]
    sections = {
        "readings": [{"sentence": text, "reading": reading} for text, reading in work.readings.items()],
        "reviewed": sorted(work.reviewed),
        "cuts": [{"before": list(cut.before), "after": list(cut.after)} for cut in work.cuts],
        "links": [
            {"left": left, "relation": relation, "right": right, "state": state}
            for left, relation, right, state in sorted((one.left, one.relation, one.right, how) for how, one in links)
        ],
        "overrides": [{"rule": rule, "gives_way": other} for rule, other in sorted(work.overrides)],
        "decisions": [
            {"finding": id, "state": made.state, "reason": made.reason, "sentences": list(work.decided_on.get(id, ()))}
            for id, made in work.decisions.items()
        ],
        "facts": work.facts,
        "claims": [{"claim": claim, "expected": expected} for claim, expected in work.claims.items()],
        "superseded": [{"about": about, "said": said} for about, said in work.superseded],
    }
    return {"version": VERSION} | {name: entries for name, entries in sections.items() if entries}


def from_json(value: object) -> Guidance:
    match value:
        case {"version": int(version)} if version > VERSION:
            raise FormatError(f"has format version {version}, from a newer nl-audit; upgrade to use it")
        case {"version": 1, **sections}:
            work = Guidance()
            for name, entries in sections.items():
                if not isinstance(entries, list):
                    raise FormatError(f"is damaged: {name!r} is not a list")
                for number, entry in enumerate(entries, 1):
                    if not _took(work, name, entry):
                        raise FormatError(f"is damaged: entry {number} of {name!r} is not valid")
            return work
    raise FormatError("is damaged: it has no format version")


def _took(work: Guidance, section: object, entry: object) -> bool:
    match section, entry:
        case "readings", {"sentence": str(text), "reading": str(reading)} if _is_reading(reading):
            work.readings[text] = reading
        case "reviewed", str(text):
            work.reviewed.add(text)
        case "cuts", {"before": [_, *_] as before, "after": [_, *_] as after} if _is_cut(before, after):
            work.cuts.append(Cut(tuple(before), tuple(after)))
        case "links", {"left": str(left), "relation": relation, "right": str(right), "state": state} if (
            relation in get_args(LinkRelation) and state in ("accepted", "rejected")
        ):
            links = work.accepted_links if state == "accepted" else work.rejected_links
            links.add(Link(cast(LinkRelation, relation), left, right))
        case "overrides", {"rule": str(rule), "gives_way": str(other)}:
            work.overrides.add((rule, other))
        case "decisions", {"finding": str(id), "state": state, "reason": str(reason), "sentences": [*texts]} if (
            state in ("confirmed", "dismissed") and _are_texts(texts)
        ):
            work.decisions[id], work.decided_on[id] = Decision(state, reason), tuple(texts)
        case "facts", str(text) if text.strip():
            work.facts.append(_single_spaced(text))
        case "claims", {"claim": str(text), "expected": expected} if expected in (None, *get_args(Verdict)):
            work.claims[_single_spaced(text)] = cast(Verdict | None, expected)
        case "superseded", {"about": str(about), "said": str(said)}:
            work.superseded.append((about, said))
        case _:
            return False
    return True


def _single_spaced(text: str) -> str:
    """The app finds a fact or claim by its sentence's text, which has no stray spaces. An edited file may."""
    return " ".join(text.split())


@cache  # every save reads the file first
def _is_reading(text: str) -> bool:
    try:
        parse_checked(text)
    except NotationError:
        return False
    return True


def _are_texts(values: list[Any]) -> bool:
    return all(isinstance(value, str) and value.strip() for value in values)


def _is_cut(before: Any, after: Any) -> bool:
    """A cut moves boundaries and changes no word, so that quotes stay the document's."""
    return _are_texts([*before, *after]) and " ".join(before) == " ".join(after)
