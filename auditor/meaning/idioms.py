"""Roundabout ways of stating a ban or a limit, put directly."""

import re
from dataclasses import replace

from auditor.meaning.clauses import Phrase
from auditor.meaning.quantities import parse_quantity, selecting
from auditor.meaning.rules import Mode
from auditor.meaning.words import base_verb, tokens

type Wording = tuple[list[Phrase], str, Mode]


def without_idiom(phrases: list[Phrase], verb: str, mode: Mode) -> Wording:
    return (
        _refraining(phrases, base_verb(verb), mode)
        or _is_enough(phrases, mode)
        or _with_an_aim(phrases, base_verb(verb), mode)
        or (phrases, verb, mode)
    )


def _refraining(phrases: list[Phrase], verb: str, mode: Mode) -> Wording | None:
    """A duty to refrain from an act is a ban on it."""
    first, *others = verb.split() or [""]
    if mode != "must" or first not in ("refrain", "refuse", "avoid", "abstain"):
        return None
    if own_verb := [word for word in others if word not in ("to", "from")]:
        return phrases, " ".join(own_verb), "mustnot"
    for phrase in phrases:
        if not phrase.fronted and (act := re.fullmatch(r"(?:to (\w+)|(?:from )?(\w+ing)) ?(.*)", phrase.words)):
            thing = [replace(phrase, role="what", words=act[3])] if act[3] else []
            return [one for one in phrases if one is not phrase] + thing, act[1] or act[2], "mustnot"
    return None


def _is_enough(phrases: list[Phrase], mode: Mode) -> Wording | None:
    """What "is enough" is allowed."""
    enough = next((one for one in phrases if tokens(one.words)[:1] in (("enough",), ("sufficient",))), None)
    if not enough or mode != "must":
        return None
    purpose = [replace(enough, role="how", words=words) for words in enough.words.split(maxsplit=1)[1:]]
    return [phrase for phrase in phrases if phrase is not enough] + purpose, "", "may"


def _with_an_aim(phrases: list[Phrase], verb: str, mode: Mode) -> Wording | None:
    """A number, and then the real act: "has ten days to pay", "must be 18 to drive"."""
    limit = next((one for one in phrases if one.role == "limit"), None)
    aim = next((one for one in phrases if one.role in ("how", "what") and one.words.startswith("to ")), None)
    quantity = limit and parse_quantity(limit.words)
    if not limit or not aim or not quantity or mode not in ("must", "may"):
        return None
    rest = [one for one in phrases if one not in (limit, aim)]
    if any(one.role == "what" for one in rest):
        return None
    _, own_verb, *thing = aim.words.split(maxsplit=2)
    rest += [replace(aim, role="what", words=words) for words in thing]
    if verb in ("have", "take") and quantity.dimension.endswith("days"):
        # The time that one has is the deadline; the time that one may take is just one choice.
        deadline = f"within {limit.words}" if verb == "have" else f"in {limit.words}"
        return [*rest, replace(limit, words=deadline)], own_verb, "may"
    if verb == "be" and mode == "must" and selecting(quantity).dimension == "age":
        too_young = (f"under {quantity.comparisons[0][1]}",)
        return [replace(one, sizes=too_young) if one.role == "who" else one for one in rest], own_verb, "mustnot"
    return None
