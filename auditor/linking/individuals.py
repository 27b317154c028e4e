"""What a text takes for granted about the things that it names."""

from collections import Counter
from collections.abc import Iterator, Sequence

from auditor.linking.matcher import Assumption, Match, assume
from auditor.meaning.classical import name_of, named
from auditor.meaning.interpret import Interpretation
from auditor.meaning.words import content, head, is_plural, tokens
from grammars.logic.tree import Equals, Relation


def individual_links(claim: Interpretation, sentences: Sequence[Interpretation]) -> Iterator[Assumption]:
    yield from _short_names(list(dict.fromkeys(name for made in (claim, *sentences) for name in made.names)))
    kind = _topic(sentences)
    # A claim that asks about the kind must not be answered by assuming it.
    if kind and not any(one.words == set(content(kind)) for one in claim.properties):
        for name in (name for name in claim.names if _is_of_no_stated_kind(name, sentences)):
            yield assume("narrower", name, kind, Match(), Relation(kind, (named(name),)))


def _short_names(names: list[str]) -> Iterator[Assumption]:
    """ "Okafor" is Ada Okafor, unless the text has two of them."""
    for name in names:
        words = named(name).name.split()
        longer = {
            named(other): other
            for other in names
            if len(theirs := named(other).name.split()) > len(words)
            and words in (theirs[: len(words)], theirs[-len(words) :])
        }
        if len(longer) == 1 and len(name) > 2:
            ((constant, other),) = longer.items()
            yield assume("same", name, other, Match(), Equals(named(name), constant))


def _topic(sentences: Sequence[Interpretation]) -> str:
    """The kind that most general statements divide up: in a text on which ferries are slow, Petrel is a ferry."""
    general = [made.rules[0] for made in sentences if made.rules and not made.rules[0].named]
    kinds = Counter(name_of(rule.party) for rule in general if rule.conditions and _is_a_kind(rule.party))
    return next((kind for kind, count in kinds.most_common(1) if count > 1 and 2 * count >= len(general)), "")


def _is_a_kind(party: str) -> bool:
    return is_plural(party) and bool(content(head(party)))


def _is_of_no_stated_kind(name: str, sentences: Sequence[Interpretation]) -> bool:
    mentions = [made for made in sentences if name in made.names]
    kinds = (rule for made in mentions for rule in made.rules if rule.party == name and rule.act.verb == "be")
    return bool(mentions) and not any(
        rule.mode == "must" and not rule.conditions and tokens(rule.act.thing)[:1] in (("a",), ("an",))
        for rule in kinds
    )
