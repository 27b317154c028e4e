"""Scores a reader on the corpus sentences that are held out from training."""

import argparse
import time
from collections import Counter
from pathlib import Path

from auditor import Options
from auditor.documents import Sentence
from auditor.meaning.interpret import Interpretation, interpret
from auditor.premise import Premise
from auditor.reader import Reader
from grammars.reading.notation import print_reading
from models.reader.transcript import Request
from models.store import Store
from models.training.examples import corpus


def meaning(text: str, reading: str | None, confidence: float | None = None) -> Interpretation:
    return interpret(Premise(Sentence("s1", "", text, text, "", "", 1, 1, None, "", (), 0), reading, confidence))


def forces_and_parties(made: Interpretation) -> set[tuple[str, str, str]]:
    return {(rule.mode, rule.strength, rule.party) for rule in made.rules if rule.origin == "stated"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--adapter", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth sentence")
    parser.add_argument("--misses", action="store_true", help="print each reading that differs from its label")
    arguments = parser.parse_args()
    labels = {reading.text: print_reading(reading) for reading in corpus(held_out=True)[:: arguments.every]}
    reader = Reader(Options(model=arguments.model, adapter=arguments.adapter, cache=False), Store())
    tally: Counter[str] = Counter()
    start = time.perf_counter()
    for (text, _), reading, confidence in reader.read(map(Request, labels)):
        read, label = meaning(text, reading, confidence), meaning(text, labels[text])
        exact, doubted = reading == labels[text], bool(read.meaning.doubts)
        tally["exact"] += exact
        tally["same formula"] += read.formula == label.formula
        tally["same forces and parties"] += forces_and_parties(read) == forces_and_parties(label)
        tally["marked doubtful"] += doubted
        tally["marked doubtful, and not exact"] += doubted and not exact
        if arguments.misses and not exact:
            print(f"label {labels[text]}\n read {reading}")
    print(f"{len(labels)} sentences, {(time.perf_counter() - start) / len(labels):.2f} s each")
    for name, count in tally.items():
        print(f"{name:32} {count:4} {count / len(labels):6.1%}")
    reader.stop()


if __name__ == "__main__":
    main()
