"""Slow work, on threads. A job never touches a widget: it posts messages."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget
from textual.worker import get_current_worker

from auditor.audit import Audit, claim_sentence
from auditor.documents import Sentence
from auditor.errors import Cancelled, describe_failure
from auditor.guidance import Guidance
from auditor.results import Answer, ReadSentence, Report


class Job(Widget):
    """One run at a time. Any number of requests during a run make one more follow it."""

    @dataclass
    class Ended(Message):
        job: Job
        failure: str

    def __init__(self, audit: Audit) -> None:
        super().__init__()
        self.audit = audit
        self.busy = self.wanted_again = False
        self.last_seconds = self.last_end = 0.0

    def perform(self) -> None:
        raise NotImplementedError

    def request(self) -> None:
        self.wanted_again = self.busy
        if not self.busy:
            self.busy = True
            self.run_worker(self._perform_and_report, thread=True)

    def on_job_ended(self) -> None:
        self.busy = False
        if self.wanted_again:
            self.request()

    def _perform_and_report(self) -> None:
        start, failure = time.monotonic(), ""
        try:
            self.perform()
        except Cancelled:
            pass
        except Exception as error:  # the user's work outlives any failure here
            failure = describe_failure(error)
        self.last_end = time.monotonic()
        self.last_seconds = self.last_end - start
        self.post_message(self.Ended(self, failure))


class Reading(Job):
    """The only job that runs the reader, so a claim or a single sentence can go ahead of the document."""

    @dataclass
    class ReadAsRule(Message):
        sentence: Sentence
        reading: str | None

    def __init__(self, audit: Audit) -> None:
        super().__init__(audit)
        self.known: dict[Sentence, ReadSentence] = {}
        self.wanted: Sequence[Sentence] = ()
        self.seconds_each: float | None = None
        self.errands: deque[Callable[[], object]] = deque()

    def read(self, sentences: Sequence[Sentence]) -> None:
        if sentences and not (self.busy and set(sentences) <= set(self.wanted)):
            self.wanted = sentences
            self.request()

    def read_again(self, sentence: Sentence) -> None:
        self.errands.append(lambda: self.known.update({sentence: self.audit.read_again(sentence)}))
        self.request()

    def read_as_rule(self, sentence: Sentence) -> None:
        self.errands.append(lambda: self.post_message(self.ReadAsRule(sentence, self.audit.read_as_rule(sentence))))
        self.request()

    def cancel(self) -> None:
        self.wanted, self.wanted_again = (), False
        self.errands = deque()
        self.audit.stop_reading()

    def perform(self) -> None:
        while errands := self.errands:
            try:
                errands[0]()
            finally:  # the workbench reports no edit's effect while an errand is listed
                errands.popleft()
        wanted = self.wanted
        sentences = [sentence for sentence in wanted if sentence not in self.known]
        for_model = set(filter(self.audit.awaits_reading, sentences))
        start, done = time.monotonic(), 0
        for read in self.audit.read(sentences):
            self.known[read.sentence] = read
            if read.sentence in for_model:
                done += 1
                self.seconds_each = (time.monotonic() - start) / done
            if self.wanted is not wanted or self.errands or get_current_worker().is_cancelled:
                return


@dataclass
class Checked(Message):
    guidance: Guidance
    report: Report
    answers: dict[str, Answer]
    unread: set[Sentence]
    """The sentences and claims that the model had not reached."""


class Checking(Job):
    def perform(self) -> None:
        guidance = self.audit.guidance
        unread = set(
            filter(self.audit.awaits_reading, [*self.audit.with_facts(), *map(claim_sentence, guidance.claims)])
        )
        claims = [claim for claim in guidance.claims if claim_sentence(claim) not in unread]
        report = self.audit.check(read_first=False)
        if not get_current_worker().is_cancelled:
            answers = self.audit.ask(*claims, read_first=False) if claims else []
            self.post_message(Checked(guidance, report, dict(zip(claims, answers, strict=True)), unread))


class Reloading(Job):
    class Reloaded(Message):
        pass

    def perform(self) -> None:
        if self.audit.reload():
            self.post_message(self.Reloaded())
