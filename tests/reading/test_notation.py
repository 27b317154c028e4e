import random
import re
from pathlib import Path

import pytest

from grammars.reading.constraint import NEXT_WORD, TAG_CHARACTERS, TaggingParser
from grammars.reading.notation import NotationError, Segment, build_tree, parse_reading, print_reading
from models.training.examples import CORPUS

TAGS = {character: tag for tag, character in TAG_CHARACTERS.items()}
WORDS = ["staff", "must", "not", "never", "pay", "or", "<b>", "a\\b", "30", "days", "can't", "[x]", "shall", "é"]


def random_reading(rng):
    """A walk through the constraint, as a model that knows nothing would take."""
    words = rng.choices(WORDS, k=rng.randint(1, 14))
    parser, segments = TaggingParser.for_sentence(" ".join(words), may_skip=True), []
    for word in words:
        while True:
            allowed = parser.get_allowed_characters()
            choice = NEXT_WORD if NEXT_WORD in allowed and rng.random() < 0.4 else rng.choice(allowed)
            parser = parser.add_character(choice)
            if choice == NEXT_WORD:
                break
            segments.append(Segment(TAGS[choice], ""))
        segments[-1] = segments[-1]._replace(words=f"{segments[-1].words} {word}".strip())
    return " ".join(words), build_tree(segments)


def test_whatever_the_constraint_allows_parses_and_keeps_every_word():
    rng = random.Random(1)
    for _ in range(1500):
        sentence, tree = random_reading(rng)
        assert tree.text == sentence
        assert parse_reading(print_reading(tree)) == tree
        for node in tree.walk():
            assert node.tag not in ("must", "may", "should", "do") or not {"not", "never"} & set(node.words.split())


def test_whatever_the_constraint_allows_can_be_interpreted(meaning_of):
    rng = random.Random(2)
    statuses = {meaning_of(print_reading(random_reading(rng)[1])).meaning.status for _ in range(1500)}
    assert statuses == {"checked", "partial", "no-rule", "unread"}


@pytest.mark.parametrize(
    ("sentence", "tags", "allowed"),
    [
        ("Sums held shall", ["what", "whom do", "must"], False),
        ("Sums held shall", ["what", "whom do", "end must"], True),
        ("Smoking is", ["do", "mustnot"], True),
        ("Must pay rent. Lock", ["must", "do", "what", "do"], False),
    ],
)
def test_a_clause_is_closed_before_it_gets_a_second_predicate(sentence, tags, allowed):
    parser = TaggingParser.for_sentence(sentence, True)
    *earlier, last = ".".join("".join(TAG_CHARACTERS[tag] for tag in before.split()) for before in tags)
    for character in earlier:
        parser = parser.add_character(character)
    assert (last in parser.get_allowed_characters()) == allowed


@pytest.mark.parametrize(
    ("sentence", "tag", "allowed"),
    [
        ("May we?", "must", False),
        ("May we?", "mustnot", False),
        ("May no one?", "mustnot", True),
        ("Shall mean", "means", True),
        ("Provided that", "if", True),
        ("Loading stops", "if", False),
        ("Without heat", "not", False),
        ("Barring rain", "unless", True),
    ],
)
def test_a_word_cannot_stand_where_it_would_be_lost_or_turned_round(sentence, tag, allowed):
    parser, opening = TaggingParser.for_sentence(sentence, True), TAG_CHARACTERS[tag]
    can_open = opening in parser.get_allowed_characters()
    assert can_open == (allowed or tag not in ("mustnot", "not"))
    assert (can_open and NEXT_WORD in parser.add_character(opening).get_allowed_characters()) == allowed


@pytest.mark.parametrize("tag", ["aside", "how", "limit"])
@pytest.mark.parametrize(("sentence", "allowed"), [("At no point, ever", False), ("At no cost", True)])
def test_a_phrase_that_means_never_cannot_pass_for_a_detail(tag, sentence, allowed):
    parser = TaggingParser.for_sentence(sentence, True).add_character(TAG_CHARACTERS[tag]).add_character(NEXT_WORD)
    assert (NEXT_WORD in parser.get_allowed_characters()) == allowed


@pytest.mark.parametrize(
    ("sentence", "may_skip", "allowed"),
    [("Welcome aboard.", True, True), ("Welcome aboard.", False, False), ("Crew must wear boots.", True, False)],
)
def test_a_claim_or_a_plain_duty_cannot_be_skipped(sentence, may_skip, allowed):
    assert (
        TAG_CHARACTERS["skip"] in TaggingParser.for_sentence(sentence, may_skip).get_allowed_characters()
    ) == allowed


@pytest.mark.parametrize(
    ("text", "reason", "position"),
    [
        ("", "empty", 0),
        ("Staff <do>pay", "need a tag", 0),
        ("<who>Staff <wish>pay", "not a tag", 11),
        ("<who><do>pay", "needs words", 5),
        ("<do>pay <that>who", "must follow a noun", 8),
        ("<who>Staff <end>", "no relative clause", 11),
        ("<who>a < b", "literal", 7),
    ],
)
def test_a_bad_reading_is_refused_with_its_reason_and_place(text, reason, position):
    with pytest.raises(NotationError, match=reason) as refusal:
        parse_reading(text)
    assert refusal.value.position == position


def test_the_corpus_and_the_manual_are_in_the_notation():
    lines = [line for path in CORPUS.glob("*.txt") for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(set(lines)) >= 6000
    manual = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
    for line in lines + re.findall(r"^    (<.*)", manual, re.MULTILINE):
        assert print_reading(parse_reading(line)) == line
