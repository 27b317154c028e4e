"""The parts of a noun phrase, and the names that they get in formulas."""

import re
from functools import lru_cache
from typing import NamedTuple

from auditor.meaning.words import (
    ANYONE,
    ANYTHING,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    is_plural,
    lemma,
    split_modifier,
    tokens,
    word_set,
)
from grammars.logic.tree import Constant

_ORDINALS = {"first": 0, "former": 0, "second": 1, "latter": 1, "other": 1, "third": 2}
_UNSAID = DETERMINERS | word_set("also always still either both too another")
_SINGLING = word_set("a an another the this that")
_ANY_KIND = ANYONE | ANYTHING | {"place"}
# Words before the kind that add nothing to it: "all of the", "a type of", "a second".
_BEFORE_THE_KIND = re.compile(
    r"(?:all|each|some|any|one) of (?=the|our)|(?:an? )?(?:kind|type|sort|piece)s? of |(?:one|a second|a third)(?: |$)",
    re.IGNORECASE,
)
_NAME = r"[A-Z]\S*(?: (?:(?:of|the|and) )*[A-Z\d]\S*)*"


class Detail(NamedTuple):
    """How something stands to a noun: "in" and "the hall", or "taller than" and "Mia"."""

    relation: str
    noun: str


@lru_cache(maxsize=1 << 16)
def name_of(words: str) -> str:
    """One spelling for a phrase, whatever its articles and endings."""
    kept = [word for word in tokens(words) if word not in _UNSAID] or tokens(words)[-1:]
    return " ".join(map(lemma, kept))


def named(words: str) -> Constant:
    return Constant(name_of(words))


def is_name(words: str) -> bool:
    """Judged by capitals, so of no use at the start of a sentence."""
    return bool(re.fullmatch(f"(?:the )?{_NAME}", words))


def titled_name(words: str) -> tuple[str, str] | None:
    """The kind and the name in "the painter Ilse Varn"."""
    found = re.fullmatch(rf"(?:(?:[Tt]he|[Hh]is|[Hh]er) )?([a-z\d][a-z\d -]*?)(?:,| called| named)? ({_NAME})", words)
    return (found[1], found[2]) if found and PREPOSITIONS.isdisjoint(tokens(found[1])) else None


def letter_of(words: str) -> str:
    """The variable in "B" or "place B"."""
    found = re.fullmatch(r"(?:[a-z]+ )?([A-HJ-Zxyz])", words)
    return found[1] if found else ""


def ordinal_of(words: str) -> int | None:
    """Which of the things just mentioned is meant by "the latter" or "the second town"."""
    first, *rest = tokens(words) or ("",)
    return _ORDINALS.get(rest[0]) if first == "the" and len(rest) in (1, 2) else None


def as_detail(words: str) -> Detail | None:
    preposition, _, noun = words.partition(" ")
    is_a_thing = tokens(noun) not in ((), ("person",), ("place",))  # "in person" is not "in someone"
    return Detail(preposition.lower(), noun) if preposition.lower() in PREPOSITIONS and is_a_thing else None


@lru_cache(maxsize=1 << 14)
def parts_of(noun: str, is_predicate: bool = False) -> tuple[tuple[str, ...], tuple[Detail, ...]]:
    """Kinds and details: tall, quiet people are tall and quiet; fruit in a bowl is fruit, and in a bowl."""
    noun = noun[found.end() :] if (found := _BEFORE_THE_KIND.match(noun)) else noun
    if tokens(noun) == ("you",):
        return (), ()
    core, modifier = split_modifier(noun) if PREPOSITIONS.isdisjoint(tokens(noun)[:1]) else ("", noun)
    words = [word for word in core.split() if not _UNSAID.issuperset(tokens(word))]
    if len(words) > 1 and _takes_an_adjective(words[0].lower(), modifier) and words[1] != "of":
        return parts_of(" ".join([*words[1:], modifier]).strip(), is_predicate=True)
    detail = _worth_a_quantifier(as_detail(modifier), is_predicate)
    is_adjective = is_predicate and words and words == core.split() and not is_plural(core)
    if detail and is_adjective:  # who is good at chess need not be good
        return (), (Detail(f"{core} {detail.relation}", detail.noun),)
    details = [detail] if detail else []
    kinds = [] if detail else [modifier]
    if (related := re.fullmatch(r"(.+ (?:of|than)) (.+)", core)) and _is_particular(related[2]):
        details.insert(0, Detail(related[1], related[2]))
    elif words and any({word, lemma(word)} & _ANY_KIND for word in tokens(words[-1])[-1:]):
        kinds[:0] = " ".join(words[:-1]).replace(" and ", ",").split(",")
    else:
        kinds.insert(0, " ".join(words))
    return tuple(filter(None, map(name_of, kinds))), tuple(details)


def _takes_an_adjective(word: str, modifier: str) -> bool:
    """As in "anything wet" and "people keen on chess", but not in "individual accounts"."""
    return bool(re.fullmatch(r"\w+(?:one|body|thing)|those|whoever", word) and word in _ANY_KIND) or (
        word in ("people", "person") and bool(modifier)
    )


def _worth_a_quantifier(detail: Detail | None, is_predicate: bool) -> Detail | None:
    """Too many of them make Z3 give up, so most details that name no single thing stay words."""
    if detail and (
        _is_particular(detail.noun) or detail.relation == "with" or (is_predicate and detail.relation != "to")
    ):
        return detail
    return None


def _is_particular(noun: str) -> bool:
    is_single = not _SINGLING.isdisjoint(tokens(noun)[:1]) and not is_plural(noun)
    return bool(is_single or is_name(noun) or titled_name(noun) or letter_of(noun) or noun in PRONOUNS)
