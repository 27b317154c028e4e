"""What a text takes for granted about the things that it names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.linking.matcher import Assumption, Match, assume
from auditor.meaning.classical import noun_formula
from auditor.meaning.clauses import Phrase
from auditor.meaning.interpret import Interpretation
from auditor.meaning.nouns import name_of, named, titled_name
from auditor.meaning.words import PREPOSITIONS, PRONOUNS, content, head, is_plural, lemma, tokens
from grammars.logic.build import all_of
from grammars.logic.tree import Equals, Relation
from grammars.logic.walk import symbols


def individual_links(claim: Interpretation, sentences: Sequence[Interpretation]) -> Iterator[Assumption]:
    """`sentences` are in the text's order."""
    individuals = list(dict.fromkeys(words for made in (*sentences, claim) for words in made.individuals))
    yield from _descriptions(individuals)
    yield from _short_names(individuals)
    yield from _back_references(individuals, sentences)
    kind = _topic(sentences)
    # A claim that asks only about the kind must not be answered by assuming it.
    if kind and claim.literal and symbols(claim.literal) != {kind}:
        for name in (name for name in claim.names if _is_of_no_stated_kind(name, sentences)):
            yield assume("narrower", name, kind, Match(), Relation(kind, (named(name),)))


def _same(one: str, other: str) -> Assumption:
    return assume("same", one, other, Match(), Equals(named(one), named(other)))


def _descriptions(individuals: list[str]) -> Iterator[Assumption]:
    """The painter Ilse Varn is a painter and is Ilse Varn; the mayor of Elm is a mayor of Elm."""
    titled = {words: parts for words in individuals if (parts := titled_name(words))}
    for words in individuals:
        if words in titled:
            kind, name = titled[words]
            if any(name == other and kind != title for title, other in titled.values()):
                continue  # the old Plan is not the new Plan
            formula = all_of([noun_formula(Phrase("what", kind), named(words)), Equals(named(words), named(name))])
            yield assume("same", words, name, Match(), formula)
        elif tokens(words)[0] == "the" and not PREPOSITIONS.isdisjoint(tokens(words)):
            kind = words.partition(" ")[2]
            yield assume("narrower", words, kind, Match(), noun_formula(Phrase("what", kind), named(words)))


def _short_names(individuals: list[str]) -> Iterator[Assumption]:
    """Okafor is Ada Okafor, and the museum the Farrow Museum, unless the text has two."""
    names = [words for words in individuals if words != words.lower() and not _is_a_description(words)]
    for short in (words for words in individuals if len(words) > 2):
        longer = {named(name): name for name in names if _shortens(short, name)}
        if len(longer) == 1:
            yield _same(short, *longer.values())


def _is_a_description(words: str) -> bool:
    return tokens(words)[0] == "the" and words[3:].islower()


def _shortens(short: str, name: str) -> bool:
    own, whole = name_of(short).split(), name_of(name).split()
    is_its_end = whole[-len(own) :] == own and PREPOSITIONS.isdisjoint(whole[: -len(own)])
    is_its_start = own == whole[:1] and len(whole) == 2 and whole[1].isalpha() and not _is_a_description(short)
    return len(whole) > len(own) and (is_its_end or is_its_start)


def _back_references(individuals: list[str], sentences: Sequence[Interpretation]) -> Iterator[Assumption]:
    """The film is the one thing called a film. "It" is the subject before, if that is always the same."""
    stated = [rule for made in sentences for rule in made.rules if rule.act.verb == "be" and rule.mode == "must"]
    for words in filter(_is_a_description, individuals):
        such = {one.party for one in stated if one.named and lemma(head(one.act.thing)) == name_of(words)}
        if len(such) == 1:
            yield _same(words, *such)
    meant: dict[str, set[str]] = {}
    subject = ""
    for before, made in pairwise(sentences):
        subject = next((words for words in before.individuals[:1] if words.lower() not in PRONOUNS), subject)
        for pronoun in PRONOUNS.intersection(map(str.lower, made.individuals)):
            meant.setdefault(pronoun, set()).add(subject)
    yield from (_same(pronoun, *such) for pronoun, such in meant.items() if len(such) == 1 and "" not in such)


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
