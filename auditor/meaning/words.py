"""Closed word classes of English, and the forms in which phrases are compared."""

import re
from functools import cache, lru_cache

import simplemma
import snowballstemmer


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


UNIVERSALS = word_set("all any every each")
DETERMINERS = UNIVERSALS | word_set("a an the some both such this that these those its their his her your our my own")
PRONOUNS = word_set("it they he she them him itself themselves himself herself")
EVERYONE = word_set("anyone anybody everyone everybody")
ANYONE = EVERYONE | word_set("someone somebody nobody whoever one person people individual those")
ANYTHING = word_set("anything everything something nothing thing")
AUXILIARIES = word_set("be have do can will would get also always still then")
PLAIN_PREPOSITIONS = word_set("of to for in on at by with from into onto upon as about via through during per")
PREPOSITIONS = PLAIN_PREPOSITIONS | word_set("before after under over outside inside within without between near")
_OPENS_MODIFIER = PREPOSITIONS | word_set("whose who which where")
CONJUNCTIONS = word_set("and or nor but either neither")
PLACING = word_set("locate situate")
NEGATIONS = word_set("not no never cannot neither nor")
# Words that say nothing about which act or party is meant.
_FILLERS = word_set("else please here there hereby herein hereunder thereof whatsoever")
_EMPTY = word_set("you we us i who which whom whose when while if where").union(
    DETERMINERS, PRONOUNS, ANYONE, ANYTHING, AUXILIARIES, PLAIN_PREPOSITIONS, CONJUNCTIONS, _FILLERS
)

# Past tenses that the lemmatiser takes for other words.
_ALSO_NOUNS = {"won": "win", "left": "leave", "rose": "rise", "shot": "shoot", "felt": "feel", "bit": "bite"}


def _snowball(word: str) -> str:
    # A stemmer keeps its word as state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


@lru_cache(maxsize=1 << 16)
def tokens(text: str) -> tuple[str, ...]:
    text = re.sub(r"\bIT\b", "ICT", re.sub(r"\bU\.?S\b\.?", "USA", text))  # no pronouns
    # The "A" of "Plan A" is no article, so it alone keeps its capital.
    text = "A".join(part.lower() for part in re.split(r"(?<=[a-z] )A(?![\w-])", text))
    text = text.replace("’", "'").replace("n't", " not").replace("non-", "non")
    return tuple(re.findall(r"[^\W_]+(?:[.,]\d+)*[+#]*", re.sub(r"'(?:s|re|ve|ll|d)\b|\(s\)", "", text)))


@cache
def lemma(word: str) -> str:
    if word in DETERMINERS | PRONOUNS or (len(word) < 3 and word not in ("is", "am")):
        return word
    return simplemma.lemmatize(word, lang="en").lower()


@cache
def stem(word: str) -> str:
    base = re.sub(r"(?<=\w{3})iz(?=e|ation|ing)", "is", lemma(word))
    # "Employer" and "employee" are parties, and must not meet "employ" or each other.
    return base if base.endswith(("er", "ee", "or")) else _snowball(base)


@lru_cache(maxsize=1 << 16)
def content(text: str) -> tuple[str, ...]:
    """The stems that carry a phrase's meaning, in order."""
    return tuple(stem(word) for word in tokens(text) if word not in _EMPTY and lemma(word) not in _EMPTY)


def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


# Verbs that only introduce a number.
MEASURING = frozenset(map(_snowball, word_set("cost exceed last weigh total amount reach value worth age cap limit")))


def trimmed(text: str, leading: frozenset[str] = frozenset()) -> str:
    """Without outer punctuation, quotes and any of the `leading` words."""
    words = re.sub(r'["“”]', "", text).split()
    while len(words) > 1 and words[0].lower().strip(",") in leading:
        del words[0]
    text = re.sub(r"^\((?:[a-z]|[ivx]+|\d)\) |[;,] (?:and|or)$", "", " ".join(words)).strip(" ,;:.!?–—")
    return text if text.count("(") == text.count(")") else re.sub(r"[()]", "", text).strip(" ,;:.")


def split_modifier(noun: str, keep: frozenset[str] = frozenset({"of"})) -> tuple[str, str]:
    """A noun phrase up to its first preposition, and the rest."""
    words = noun.split()
    cut = next((at for at, word in enumerate(words) if at and word.lower() in _OPENS_MODIFIER - keep), len(words))
    return " ".join(words[:cut]), " ".join(words[cut:])


def head(noun: str) -> str:
    """The word that says what kind of thing a noun phrase names."""
    core = split_modifier(re.sub(r"\(.*?\)", "", trimmed(noun, PREPOSITIONS)), keep=frozenset())[0]
    return (tokens(core) or ("",))[-1]


def modifiers(noun: str) -> tuple[str, ...]:
    """The stems before a noun phrase's head: "dog" in "dog food"."""
    return content(noun.lower().partition(head(noun))[0]) if head(noun) else ()


def is_plural(noun: str) -> bool:
    word = head(noun)
    return word in ("people", "staff", "children", "men", "women") or (word.endswith("s") and lemma(word) != word)


def is_participle(word: str) -> bool:
    return lemma(word) != word and not word.endswith(("s", "ing", "er", "est"))


def is_passive(verb: str) -> bool:
    words = tokens(verb)
    return "be" in map(lemma, words[:-1]) and not words[-1].endswith("ing") and words[-1] not in ("closed", "open")


def base_verb(verb: str) -> str:
    """The verb without its tense: "sign off" for "has been signed off"."""
    words = list(tokens(verb))
    while len(words) > 1 and (lemma(words[0]) in AUXILIARIES or words[0] in ("to", "from", "for", "the", "any")):
        del words[0]
    return " ".join([_ALSO_NOUNS.get(words[0], lemma(words[0])), *words[1:]]) if words else ""
