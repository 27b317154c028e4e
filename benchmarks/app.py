"""Times the app on a long document, through a real terminal: `python benchmarks/app.py [SENTENCES]`."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from auditor.audit import Audit
from auditor.work.session import Session
from grammars.reading.notation import parse_reading

CORPUS = Path(__file__).parent.parent / "models" / "corpus" / "policies.txt"
STARTS, KEYS, EDITS = 5, 100, 20
PATIENCE_SECONDS = 120
_STYLE = re.compile(rb"\x1b\[[0-9;]*m")


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def press(self, keys: str) -> None:
        os.write(self._descriptor, keys.encode())

    def seconds_until(self, pattern: str, keys: str = "") -> float:
        """From pressing the keys until the app has written text that matches."""
        start, written = time.perf_counter(), b""
        self.press(keys)
        while not re.search(pattern.encode(), _STYLE.sub(b"", written)):
            if not select.select([self._descriptor], [], [], PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"{pattern} never came; the last output was {_STYLE.sub(b'', written)[-1500:]!r}")
            written = written[-4096:] + os.read(self._descriptor, 1 << 16)
        return time.perf_counter() - start

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while select.select([self._descriptor], [], [], max(0, end - time.perf_counter()))[0]:
            os.read(self._descriptor, 1 << 16)


@contextmanager
def app(document: Path) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (40, 140))
    command = [str(Path(sys.executable).with_name("nl-audit")), document.name]
    with subprocess.Popen(command, cwd=document.parent, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        terminal = Terminal(ours)
        try:
            yield terminal
        finally:
            terminal.press("q")
            while process.poll() is None:
                terminal.rest(0.1)
    os.close(ours)
    os.close(theirs)


def write_document(path: Path, count: int) -> dict[str, str]:
    """Numbered clauses from the corpus. Returns their readings, by text."""
    readings = {parse_reading(line).text: line for line in CORPUS.read_text(encoding="utf-8").splitlines() if line}
    whole = [text for text in readings if text.endswith(".") and not re.search(r"[.?!:] ", text)][:count]
    path.write_text("\n".join(f"{index // 20 + 1}.{index % 20 + 1} {text}\n" for index, text in enumerate(whole)))
    return readings


def first_paint(document: Path) -> Iterator[float]:
    for _ in range(STARTS):
        start = time.perf_counter()
        with app(document) as terminal:
            terminal.seconds_until(r" 1\.2 ")
            yield time.perf_counter() - start


def keys_while_reading(document: Path, audit: Audit) -> Iterator[float]:
    with app(document) as terminal:
        terminal.seconds_until(r"\d (s|min) left")
        for sentence in audit.sentences[1 : KEYS + 1]:
            yield terminal.seconds_until(f"{document.name}:{sentence.line},", "j")
            terminal.rest(0.1)


def edits(document: Path, audit: Audit, readings: dict[str, str]) -> Iterator[float]:
    """The corpus's readings stand in for the model's, so the whole document is read from the start."""
    own = {one.text: readings.get(one.text, f"<skip>{one.text}") for one in audit.sentences}
    Session(audit).apply("", lambda work: work.readings.update(own))
    rules = [one for one in audit.sentences if "<must>" in own[one.text]][:EDITS]
    with app(document) as terminal:
        print(f"first check: {terminal.seconds_until('rules checked'):.1f} s", flush=True)
        position = 0
        for rule in rules:
            index = audit.sentences.index(rule)
            terminal.press("j" * (index - position) + "l")
            terminal.rest(0.5)
            yield terminal.seconds_until(r"Negated\. (Gone|New|No finding)", "!")
            terminal.seconds_until(r"Undone: negated\. (Gone|New|No finding)", "uh")
            position = index


def report(title: str, times: Iterator[float], target: float) -> None:
    ordered = sorted(1000 * seconds for seconds in times)
    figures = (
        f"median {median(ordered):.0f}, 95% {ordered[int(0.95 * (len(ordered) - 1))]:.0f}, worst {ordered[-1]:.0f}"
    )
    print(f"{title}: {figures} ms in {len(ordered)} tries (target {1000 * target:.0f})", flush=True)


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ.update(NL_AUDIT_CACHE=folder, XDG_STATE_HOME=folder)
        document = Path(folder, "long.txt")
        readings = write_document(document, int(sys.argv[1]) if sys.argv[1:] else 1000)
        audit = Audit(document)
        print(f"{len(audit.sentences)} sentences, {os.process_cpu_count()} processors, load {os.getloadavg()[0]:.1f}")
        report("first paint", first_paint(document), 1)
        report("key while the model reads", keys_while_reading(document, audit), 0.1)
        report("edit checked again", edits(document, audit, readings), 0.5)


if __name__ == "__main__":
    main()
