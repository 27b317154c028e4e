"""Cheap clues from English wording. They decide layout only: what a sentence means is left to the model."""

import re
from functools import lru_cache

from simplemma import is_known, lemmatize

from auditor.documents.cleaning import plain_punctuation


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


MODALS = word_set("must shall may should will can cannot could would might ought")
AUXILIARIES = MODALS | word_set("is are am was were has have had does do did")
DETERMINERS = word_set("the a an this these those each every all any no some your our their its his her my")
PRONOUNS = word_set("i we you he she it they there everyone everybody someone anyone nobody nothing everything")
PREPOSITIONS = word_set(
    "of to in on at by for from with without within into under over between before after during about as than per upon"
    " through against"
)
CONDITION_WORDS = word_set("if unless when whenever where while except until provided")
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | CONDITION_WORDS | word_set("and or nor but that which who whose not")
RULING_WORDS = word_set("prohibited forbidden banned allowed permitted required mandatory compulsory optional")
_QUESTION_WORDS = word_set("what why how who which")
_RULE_OPENERS = word_set("no never always only all every each none not if unless please")
_PLURALS = word_set("staff people children personnel men women")
_ABBREVIATIONS_BEFORE_NAMES = word_set("mr mrs ms dr prof st messrs mt e.g i.e cf viz vs v incl excl approx")
_ABBREVIATIONS_BEFORE_NUMBERS = word_set("no nos art sec secs cl para paras p pp fig ch sch reg s ss max min")
_OTHER_ABBREVIATIONS = word_set("inc ltd co corp etc jr sr dept bros")
# These are verbs too, but in a short line they nearly always name a topic.
_TOPIC_NOUNS = word_set(
    "access account address audit award benefit change charge claim condition conduct contact content contract control"
    " cost damage date document duty exhibit expense fee form function fund gift governing guarantee hour issue law"
    " leave licence license limit matter name note notice number object office officer order party pay people period"
    " plan policy practice process program property provision purpose record reference refund release remedy rent"
    " report resource review right risk rule sanction schedule scope section service source staff standard step"
    " support term time title transfer travel use visit warranty word work agreement"
)
_NAME_ENDINGS = word_set("policy agreement terms conditions handbook regulations guidelines ltd limited inc llc plc")
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_CONTRACTED_VERB = re.compile(r"n't$|'(?:re|ll|ve|m)$|^(?:it|he|she|there|that)'s$")
_AMOUNT = re.compile(r"[$£€¥<>=≤≥]\s?\d|\d\s?(?:%|[ap]\.?m\b|(?:minute|hour|day|week|month|year)s?\b)|: .*\d", re.I)
_FULL_STOP = re.compile(r"[.!?…][\"'”’)\]]*$")
_MAX_TITLE_WORDS = 14


def words_of(text: str) -> list[str]:
    return _WORD.findall(plain_punctuation(text))


def lower_words(text: str) -> list[str]:
    return words_of(text.lower())


def is_english_word(word: str) -> bool:
    return is_known(word, "en")


def ends_sentence(text: str) -> bool:
    return bool(_FULL_STOP.search(text[-8:]))


def ends_in_abbreviation(text: str, following: str = "") -> bool:
    """Whether the final full stop belongs to a word, given the text that follows it."""
    if not text.endswith("."):
        return False
    written = text[-20:-1].rpartition(" ")[2].lstrip('(["“')
    word = written.lower()
    if word in _ABBREVIATIONS_BEFORE_NAMES:
        return True
    if word in _ABBREVIATIONS_BEFORE_NUMBERS:
        return following[:1].isdigit()
    is_short_form = word in _OTHER_ABBREVIATIONS or bool(re.fullmatch(r"\d*(?:[a-z]\.)+[a-z]", word))
    is_initial = len(written) == 1 and written.isupper()
    return (is_short_form or is_initial) and not opens_sentence(following)


def opens_sentence(text: str) -> bool:
    """Whether it starts with a word that has a capital only at the start of a sentence."""
    first = text[:20].partition(" ")[0]
    return first.istitle() and first.lower() in DETERMINERS | PRONOUNS | CONDITION_WORDS | _RULE_OPENERS


def opens_trailing_condition(text: str) -> bool:
    return text[:20].partition(" ")[0].rstrip(",") in CONDITION_WORDS


def dangles(text: str) -> bool:
    """Whether it stops on a word that needs more after it."""
    last = text[-20:].rpartition(" ")[2]
    is_name = len(last) == 1 or last == "May"
    return last.endswith(",") or (last if is_name else last.lower()) in FUNCTION_WORDS | AUXILIARIES | {"be", "&"}


def is_title_case(text: str) -> bool:
    words = words_of(text)
    return bool(words) and not text.isupper() and all(word[0].isupper() or word in FUNCTION_WORDS for word in words)


def is_auxiliary(word: str) -> bool:
    return word in AUXILIARIES or bool(_CONTRACTED_VERB.search(word))


def could_be_title(text: str) -> bool:
    return len(text.split()) <= _MAX_TITLE_WORDS and not text[:1].islower() and not text.endswith((",", ";"))


def states_something(text: str) -> bool:
    """Whether a short line may give a rule or a fact. In doubt it does: a title read as a sentence is harmless."""
    words = lower_words(re.sub(r"(?<=\d )May\b|\bMay(?= \d)|\bIT\b(?= [A-Z][a-z]| [a-z])", "", text))
    if not words or text.endswith("?") or words[0] in _QUESTION_WORDS:
        return False
    if _AMOUNT.search(text) or any(map(is_auxiliary, words)):
        return True
    if len(words) == 1:
        return False
    gives_ruling = not RULING_WORDS.isdisjoint(words[1:]) and not (is_title_case(text) and "by" in words)
    if words[0] in _RULE_OPENERS | PRONOUNS or words[-1] == "only" or gives_ruling:
        return True
    if words[-1] in _NAME_ENDINGS and DETERMINERS.isdisjoint(words) and (text.isupper() or is_title_case(text)):
        return False
    return is_command(text) or has_subject_and_verb(text)


def has_subject_and_verb(text: str) -> bool:
    words = lower_words(text)
    # In Title Case a last word that might be a verb is a noun.
    last = len(words) - 1 if is_title_case(text) else len(words)
    for index in range(1, last):
        subject, word = words[index - 1], words[index]
        if subject in ("that", "which", "who"):
            return False
        if is_auxiliary(word):
            return True
        is_participle = word.endswith("ed") and words[index + 1 : index + 2] == ["by"] and is_title_case(text)
        if subject in FUNCTION_WORDS or is_participle or not _acts_as_verb(words, index):
            continue
        is_plural = subject.endswith("s") or subject in _PLURALS | PRONOUNS or subject.endswith("ly")
        if is_plural or (word != _lemma(word) and not word.endswith("ing")):
            return True
    return False


def is_command(text: str) -> bool:
    words = lower_words(text)
    if len(words) < 2 or words[0] != _lemma(words[0]) or not _acts_as_verb(words, 0):
        return False
    names_a_topic = is_title_case(text) or (len(words) == 2 and _lemma(words[1]) in _TOPIC_NOUNS)
    return words[1] in DETERMINERS or not names_a_topic


def _acts_as_verb(words: list[str], index: int) -> bool:
    word, rest = words[index], words[index + 1 :]
    if word in FUNCTION_WORDS or (word.endswith("ing") and word != _lemma(word)) or not _can_be_verb(_lemma(word)):
        return False
    if _lemma(word) not in _TOPIC_NOUNS or word.endswith("ed"):
        return index > 0 or rest[0] not in ("of", "and")
    return bool(rest) and rest[0] not in ("of", "and") and not (len(rest) == 1 and _lemma(rest[0]) in _TOPIC_NOUNS)


def _lemma(word: str) -> str:
    return lemmatize(word, "en").lower()


@lru_cache(maxsize=4096)
def _can_be_verb(lemma: str) -> bool:
    """The dictionary has no parts of speech, but only verbs have an -ing form."""
    stems = (lemma, lemma.removesuffix("e"), lemma + lemma[-1], re.sub("ie$", "y", lemma))
    return any(is_english_word(stem + "ing") for stem in stems)
