"""One audit: documents in, findings and answers out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Self

from auditor.documents import Sentence, load_document, split_sentences
from auditor.documents.loading import STANDARD_INPUT
from auditor.errors import AuditError
from auditor.guidance import Guidance
from auditor.meaning.interpret import interpret, theory_smtlib, translation
from auditor.meaning.words import NEGATIONS, tokens
from auditor.options import Options
from auditor.premise import Premise
from auditor.reader import Reader
from auditor.results import Answer, ReadSentence, Report, Translation
from auditor.work.cuts import apply_cuts
from auditor.work.file import WorkFile
from auditor.workers.process import Worker
from models.errors import ModelError
from models.reader.transcript import Request
from models.splitter import load_splitter
from models.store import Store

BACKGROUND = "background facts"
CLAIM = "claim"


class Audit:
    """Opening one splits the documents, and fetches the models if they are missing. Nothing is read until needed."""

    def __init__(self, *paths: str | Path, options: Options | None = None) -> None:
        self.options = options = options or Options()
        self.documents = [load_document(path) for path in paths]
        self.work_file = WorkFile(Path(paths[0])) if paths and str(paths[0]) != STANDARD_INPUT else None
        self.guidance = self.work_file.load() if self.work_file else Guidance()
        with _as_audit_error():
            store = Store()
            self._reader = Reader(options, store)
            self._checker = Worker(
                "checker", "auditor.checking.service:CheckingService", store.judge(), store.embedder(), options
            )
            self._splitter = load_splitter(*store.splitter() or (None, None))
            self._models = store.versions()
        self.uncut_sentences = split_sentences(self.documents, self._splitter)

    @property
    def sentences(self) -> list[Sentence]:
        """The documents' sentences, after the user's splits and merges."""
        return apply_cuts(self.uncut_sentences, self.guidance.cuts, self.documents).sentences

    def reload(self) -> bool:
        """Load the documents again, and say whether any has changed. Readings of unchanged sentences are kept."""
        documents = [old if old.name == STANDARD_INPUT else load_document(old.name) for old in self.documents]
        if documents == self.documents:
            return False
        self.documents, self.uncut_sentences = documents, split_sentences(documents, self._splitter)
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the worker processes. A call on another thread raises Cancelled; a later one starts them again."""
        self._reader.stop()
        self._checker.stop()

    def stop_reading(self) -> None:
        self._reader.stop()

    def read(self, sentences: Sequence[Sentence] | None = None) -> Iterator[ReadSentence]:
        """Yield every sentence, or each of those given, as its reading arrives, in no fixed order."""
        waiting: dict[Request, list[Sentence]] = {}
        for sentence in self.with_facts() if sentences is None else sentences:
            if sentence.text in self.guidance.readings:
                yield self.as_read(sentence)
            else:
                waiting.setdefault(_request(sentence), []).append(sentence)
        for tagged in self._reader.read(waiting):
            yield from map(self.as_read, waiting[tagged.request])

    def read_again(self, sentence: Sentence) -> ReadSentence:
        list(self._reader.read([_request(sentence)], again=True))
        return self.as_read(sentence)

    def read_as_rule(self, sentence: Sentence) -> str | None:
        """The model's reading when it may not answer "no rule"."""
        (tagged,) = self._reader.read([Request(sentence.text, may_skip=False)])
        return tagged.reading

    def awaits_reading(self, sentence: Sentence) -> bool:
        return sentence.text not in self.guidance.readings and self._reader.known(_request(sentence)) is None

    def as_read(self, sentence: Sentence) -> ReadSentence:
        """The sentence with the reading known so far; never runs the model."""
        edited, reviewed = sentence.text in self.guidance.readings, sentence.text in self.guidance.reviewed
        return ReadSentence(sentence, interpret(self._premise(sentence)).meaning, edited, reviewed)

    def check(self, read_first: bool = True) -> Report:
        """Without `read_first`, sentences that have no reading yet count as unread."""
        premises = self._premises(read_first)
        labels = frozenset(label for document in self.documents for label in document.labels)
        findings, satisfiable, undecided = self._checker.call("check", premises, self.guidance, labels)
        return Report(
            documents={document.name: document.sha256 for document in self.documents},
            sentences=tuple(self.as_read(premise.sentence) for premise in premises),
            findings=tuple(replace(found, decision=self.guidance.decisions.get(found.id)) for found in findings),
            satisfiable=satisfiable,
            undecided=undecided,
            settings=self.settings(),
        )

    def ask(self, *claims: str, read_first: bool = True) -> list[Answer]:
        if any(self.awaits_reading(claim_sentence(claim)) for claim in claims):
            self._checker.hint("load_models")  # while the claims are read
        premises, asked = self._premises(read_first), self._read_typed(claims, CLAIM)
        answers = self._checker.call("ask", premises, self.guidance, asked)
        return [replace(answer, claim=claim) for claim, answer in zip(claims, answers, strict=True)]

    def warm_up(self) -> None:
        """Start loading the models, which a reopened audit has had no need of. It waits for any call in progress."""
        self._checker.hint("load_models")
        self._reader.warm_up()

    def translate(self, *texts: str) -> list[Translation]:
        return [translation(premise) for premise in self._read_typed(texts, "")]

    def translation(self, sentence: Sentence) -> Translation:
        return translation(self._premise(sentence))

    def smtlib(self) -> str:
        """Every sentence's formula as one SMT-LIB script."""
        return theory_smtlib(self._premises(read_first=True))

    def settings(self) -> dict[str, str]:
        """All that can change a result, other than the documents."""
        used = {"splitter": self._splitter.name, "z3": version("z3-solver")}
        if self.options.model or self.options.adapter:
            used["reader"] = self._reader.path.name
        if self.work_file and self.guidance != Guidance():
            used["saved work"] = self.work_file.path.name
        return {"nl-audit": version("nl-audit"), **self._models, **used}

    def with_facts(self) -> list[Sentence]:
        facts = [_typed(f"b{number}", BACKGROUND, text) for number, text in enumerate(self.guidance.facts, 1)]
        return [*self.sentences, *facts]

    def _premises(self, read_first: bool) -> list[Premise]:
        self._checker.start()
        sentences = self.with_facts()
        if read_first and any(map(self.awaits_reading, sentences)):
            self._checker.hint("load_models")  # a new sentence will need them, so they load while it is read
            self._ensure_read(sentences)
        return [self._premise(sentence) for sentence in sentences]

    def _read_typed(self, texts: Sequence[str], origin: str) -> list[Premise]:
        typed = [_typed(f"c{number}", origin, text) for number, text in enumerate(texts, 1)]
        self._ensure_read(typed)
        return [self._premise(sentence) for sentence in typed]

    def _ensure_read(self, sentences: Sequence[Sentence]) -> None:
        unedited = (one for one in sentences if one.text and one.text not in self.guidance.readings)
        list(self._reader.read(map(_request, unedited)))

    def _premise(self, sentence: Sentence) -> Premise:
        if edited := self.guidance.readings.get(sentence.text):
            return Premise(sentence, edited)
        tagged = self._reader.known(_request(sentence))
        return Premise(sentence, tagged.reading, tagged.confidence) if tagged else Premise(sentence, None)


def claim_sentence(text: str) -> Sentence:
    return _typed("c1", CLAIM, text)


def _typed(id: str, origin: str, text: str) -> Sentence:
    text = " ".join(text.split())
    return Sentence(id, origin, text, text, "", "", line=0, end_line=0, page=None, label="", headings=(), block=-1)


def _request(sentence: Sentence) -> Request:
    """What the user types as a claim or a fact is meant as one, and so is an item in a list of what is not so."""
    is_typed = sentence.document in (CLAIM, BACKGROUND)
    return Request(sentence.text, may_skip=not is_typed and NEGATIONS.isdisjoint(tokens(sentence.lead_in)))


@contextmanager
def _as_audit_error() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise AuditError(str(error)) from None
