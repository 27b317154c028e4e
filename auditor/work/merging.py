"""Combines two lines of changes to the same work."""

from collections.abc import Iterable
from typing import Any

from auditor.guidance import Guidance


def merged(base: Guidance, ours: Guidance, theirs: Guidance) -> Guidance:
    """`theirs`, with the changes that lead from `base` to `ours`. Where both changed a thing, theirs is set aside."""
    combined = {}
    for name, own in vars(ours).items():
        old, new, result = _keyed(getattr(base, name)), _keyed(own), _keyed(getattr(theirs, name))
        result = {key: value for key, value in result.items() if key in new or (key, value) not in old.items()}
        result |= {key: value for key, value in new.items() if (key, value) not in old.items()}
        combined[name] = type(own)(result)
    work = Guidance(**combined)
    for text, reading in theirs.readings.items():
        if reading not in (base.readings.get(text), work.readings.get(text)):
            work.superseded.append((text, reading))
    for id, decision in theirs.decisions.items():
        if decision not in (base.decisions.get(id), work.decisions.get(id)):
            work.superseded.append((" / ".join(theirs.decided_on.get(id, ())), f"{decision.state}: {decision.reason}"))
    return work


def _keyed(entries: Iterable[Any]) -> dict[Any, Any]:
    return entries if isinstance(entries, dict) else dict.fromkeys(entries)
