"""Tagged sentences as token sequences with the choice to learn at each place."""

import random
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from grammars.reading.notation import NotationError, parse_reading, segments
from grammars.reading.tree import Node
from models.errors import ModelError
from models.reader.transcript import CHOICES, GO_ON, shown_words
from models.training.generated import generated

CORPUS = Path(__file__).parent.parent / "corpus"
NO_CHOICE = -100


class Example(NamedTuple):
    tokens: list[int]
    choices: list[int]


def load_readings(paths: Iterable[Path]) -> list[Node]:
    readings = []
    for path in paths:
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            try:
                readings += [parse_reading(line)] if line.strip() else []
            except NotationError as error:
                raise ModelError(f"{path}:{number}: {error}") from None
    return [reading for reading in readings if reading.children[0].tag != "formula"]


def encode(reading: Node, tokenizer: Tokenizer) -> Example:
    first_added = tokenizer.get_vocab_size()
    words = [tokenizer.encode(word, add_special_tokens=False).ids for word in shown_words(reading.text)]
    tokens = [token for word in words for token in word] + [first_added + len(CHOICES)]
    choices = [NO_CHOICE] * len(tokens)
    unread, waiting = iter(words), []
    for segment in segments(reading):
        waiting.append(CHOICES.index(segment.tag))
        for _ in segment.words.split():
            word = next(unread)
            tokens += word + [first_added + tag for tag in waiting]
            choices += [NO_CHOICE] * (len(word) - 1) + [*waiting, CHOICES.index(GO_ON)]
            waiting = []
            if segment.tag == "skip":
                return Example(tokens, choices)
    return Example(tokens, choices)


def batches(examples: list[Any], most_tokens: int, shuffler: random.Random) -> list[list[Any]]:
    """Shuffled batches of examples of like length, so that almost nothing is padding."""
    made: list[list[Any]] = [[]]
    for example in sorted(shuffler.sample(examples, len(examples)), key=lambda example: len(example.tokens)):
        if made[-1] and (len(made[-1]) + 1) * len(example.tokens) > most_tokens:
            made.append([])
        made[-1].append(example)
    return shuffler.sample(made, len(made))


def is_held_out(reading: Node) -> bool:
    """One corpus sentence in 25 is never trained on, so that the reader can be measured."""
    return zlib.crc32(reading.text.encode()) % 25 == 0


def corpus(held_out: bool = False) -> list[Node]:
    written = [one for one in load_readings(sorted(CORPUS.glob("*.txt"))) if is_held_out(one) == held_out]
    return written if held_out else written + generated()
