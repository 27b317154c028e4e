"""Times nl-audit beside the stock llama-cpp-python loop on the same GGUF, in one run. Linux only."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from llama_cpp import Llama
from tokenizers import Tokenizer

from auditor import Audit, Options
from auditor.reader import Reader
from grammars.reading.notation import parse_reading
from models.reader.transcript import Request
from models.store import Store
from models.training.examples import NO_CHOICE, corpus, encode

STOCK_SAMPLE = 60
STOCK_TOKENS = 24
COMMAND = str(Path(sys.executable).with_name("nl-audit"))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments: object) -> tuple[float, float]:
    """Its seconds, and the most gigabytes that it and its workers held at once."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(OSError):
            workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in [process.pid, *workers])
            peak = max(peak, pages * os.sysconf("SC_PAGE_SIZE"))
        time.sleep(0.02)
    assert process.returncode != 2
    return time.perf_counter() - start, peak / 1e9


def compare_reading(sentences: Sequence[str]) -> None:
    options, store = Options(cache=False), Store()
    reader = Reader(options, store)
    list(reader.read([Request("Load the model.")]))
    ours = seconds(lambda: list(reader.read(map(Request, sentences)))) / len(sentences)
    sample = [tagged.reading for tagged in reader.read(map(Request, sentences[:: -(-len(sentences) // STOCK_SAMPLE)]))]
    reader.stop()

    stock = Llama(str(reader.path), n_ctx=2048, n_threads=options.threads, verbose=False)
    tokenizer = Tokenizer.from_file(str(store.base() / "tokenizer.json"))
    readings = [parse_reading(reading) for reading in sample if reading]

    def replay() -> None:
        """The same tokens, one sentence at a time, with one step for each choice and no constraint."""
        for tokens, choices in (encode(reading, tokenizer) for reading in readings):
            stock.reset()
            for end in (at + 1 for at, choice in enumerate(choices) if choice != NO_CHOICE):
                stock.eval(tokens[stock.n_tokens : end])

    def decode_a_little() -> None:
        for reading in readings:
            stock.reset()
            list(zip(range(STOCK_TOKENS), stock.generate(stock.tokenize(reading.text.encode()), temp=0), strict=False))

    theirs = seconds(replay) / len(readings)
    print(f"reading: {ours:.3f} s a sentence; stock loop {theirs:.3f} s; {theirs / ours:.1f}x")
    print(f"stock loop decoding {STOCK_TOKENS} tokens: {seconds(decode_a_little) / len(readings):.3f} s a sentence")


def time_audit(sentences: Sequence[str], folder: Path) -> None:
    os.environ["NL_AUDIT_CACHE"] = str(folder / f"cache-{len(sentences)}")
    document = folder / f"{len(sentences)}.txt"
    document.write_text("\n\n".join(sentences), encoding="utf-8")
    first, gigabytes = command("check", document)
    again, _ = command("check", document)
    document.write_text("\n\n".join(["Porters must oil the lifts weekly.", *sentences[1:]]), encoding="utf-8")
    edited, _ = command("check", document)
    with Audit(document) as audit:
        audit.ask("Visitors may bring a dog.")
        claim = seconds(lambda: audit.ask("A customer must pay each invoice within 30 days."))
    print(
        f"{len(sentences)} sentences: first check {first:.1f} s ({first / len(sentences):.3f} s a sentence, "
        f"{gigabytes:.1f} GB); again {again:.1f} s ({again / first:.1%}); one edited {edited:.1f} s "
        f"({edited / first:.1%}); one more claim {claim:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=Path, help="a file with one sentence a line (default: the corpus)")
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 300, 3000])
    arguments = parser.parse_args()
    source = arguments.sentences
    sentences = source.read_text(encoding="utf-8").splitlines() if source else [one.text for one in corpus()]
    print(f"--help: {command('--help')[0]:.2f} s")
    compare_reading(sentences[:300])
    with tempfile.TemporaryDirectory() as folder:
        for size in arguments.sizes:
            time_audit(sentences[:size], Path(folder))


if __name__ == "__main__":
    main()
