"""Scores a reader on policy sentences that the default was not trained on: `python -m models.chat.comparison`."""

import time
import zlib
from argparse import ArgumentParser
from collections.abc import Callable

from grammars.reading import tags
from grammars.reading.notation import parse_reading, print_reading
from grammars.reading.tree import Node
from models.chat.reader import ChatReader
from models.chat.words import bare
from models.reader.engine import Engine
from models.reader.tagger import Tagger
from models.reader.transcript import Request
from models.store import Store
from models.training.examples import CORPUS, load_readings

SAMPLE_SIZE = 20
HELD_OUT_ONE_IN = 25


def force(reading: Node) -> set[str]:
    return {node.tag for node in reading.walk() if node.tag in (*tags.MODES, "skip")}


def party(reading: Node) -> list[str]:
    """The words of the first doer outside any condition; none in a passive that names none."""
    parts = (part for statement in reading.children for part in statement.children if part.tag in (tags.MAIN, "then"))
    phrases = (phrase for part in parts for clause in part.children for phrase in clause.children)
    return next((list(map(bare, phrase.words.split())) for phrase in phrases if phrase.tag in tags.WHO), [])


MEASURES: dict[str, Callable[[Node], object]] = {
    "force": force,
    "party": party,
    "force and party": lambda reading: (force(reading), party(reading)),
    "exact": print_reading,
}


def main() -> None:
    options = ArgumentParser(description=__doc__)
    options.add_argument("--model", help="a chat model's file or hub name; without it, the default reader")
    options.add_argument("--threads", type=int, default=1)
    arguments = options.parse_args()
    corpus = load_readings([CORPUS / "policies.txt"])
    held_out = [label for label in corpus if zlib.crc32(label.text.encode()) % HELD_OUT_ONE_IN == 0]
    labels = {label.text: label for label in held_out[-SAMPLE_SIZE:]}
    engine = Engine(Store().chat_model(arguments.model) if arguments.model else Store().reader(), arguments.threads, 0)
    reader = ChatReader(engine) if arguments.model else Tagger(engine)

    started = time.perf_counter()
    results = list(reader.read([Request(text) for text in labels]))
    seconds = time.perf_counter() - started
    pairs = [(labels[one.request.text], parse_reading(one.reading)) for one in results if one.reading]
    for label, reading in pairs:
        if label != reading:
            print(f"label: {print_reading(label)}\nread:  {print_reading(reading)}\n")
    for name, measure in MEASURES.items():
        print(f"{name}: {sum(measure(label) == measure(reading) for label, reading in pairs)} of {len(labels)}")
    print(f"seconds a sentence: {seconds / len(labels):.2f}")


if __name__ == "__main__":
    main()
