"""The one place where the audit is changed, and read and checked again."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from auditor.audit import Audit, claim_sentence
from auditor.documents import Sentence
from auditor.reports.wording import counted
from auditor.results import ReadSentence
from auditor.work.changes import set_reading
from auditor.work.session import Change, Session
from screens.state.jobs import Checked, Checking, Job, Reading, Reloading
from screens.state.results import Results
from screens.state.watching import Watch

PROGRESS_SECONDS = 0.25
WATCH_SECONDS = 1.0
# Checks made while the model reads take its processors, so they rest several times as long as they run.
REST_SECONDS, REST_FACTOR = 2.0, 4


class _Edit(NamedTuple):
    """A change whose effect is still to be reported."""

    description: str
    before: Results
    needs: set[Sentence]
    """What the model must read first."""


class Workbench(Widget):
    DEFAULT_CSS = "Workbench { display: none; }"

    class Changed(Message):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, Workbench.Changed)

    @dataclass
    class Said(Message):
        text: str
        is_problem: bool = False

    def __init__(self, audit: Audit) -> None:
        super().__init__()
        self.audit = audit
        self.session = Session(audit)
        self.sentences = audit.with_facts()
        self.results = Results()
        self.covers_all = self.stopped = False
        self.reading, self.checking, self.reloading = Reading(audit), Checking(audit), Reloading(audit)
        self._documents = Watch(Path(document.name) for document in audit.documents)
        self._saved_work = Watch([audit.work_file.path] if audit.work_file else [])
        self._edit: _Edit | None = None
        self._shown = self._checked = 0

    def compose(self) -> ComposeResult:
        yield from (self.reading, self.checking, self.reloading)

    def start(self) -> None:
        self.set_interval(PROGRESS_SECONDS, self._show_progress)
        self.set_interval(WATCH_SECONDS, self.look_at_files)
        if self.audit.work_file and self.audit.work_file.spare.exists():
            self.session.save()
        self._catch_up()

    def on_unmount(self) -> None:
        self.workers.cancel_all()
        self.audit.stop()

    @property
    def busy(self) -> bool:
        return self.reading.busy or self.checking.busy or self.reloading.busy

    def read(self, sentence: Sentence) -> ReadSentence | None:
        """None while the sentence waits for the model."""
        known, work = self.reading.known.get(sentence), self.audit.guidance
        own = work.readings.get(sentence.text)
        if known is None and own is None:
            return None
        shown = known and (known.meaning.reading if known.edited else None, known.reviewed)
        if shown != (own, sentence.text in work.reviewed):
            if self.audit.awaits_reading(sentence):
                del self.reading.known[sentence]
                return None
            known = self.reading.known[sentence] = self.audit.as_read(sentence)
        return known

    def waiting(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if self.read(sentence) is None]

    def say(self, text: str, is_problem: bool = False) -> None:
        self.post_message(self.Said(text, is_problem))

    def change(self, description: str, change: Change) -> None:
        if self.session.apply(description, change):
            self._announce(f"{description}.")
        else:
            self.say("Nothing changed.")

    def set_reading(self, description: str, sentence: Sentence, reading: str | None) -> None:
        self.change(description, lambda work: set_reading(work, sentence.text, reading))

    def undo(self) -> None:
        self._step(self.session.undo, "Undone", "There is nothing to undo.")

    def redo(self) -> None:
        self._step(self.session.redo, "Redone", "There is nothing to redo.")

    def read_again(self, sentence: Sentence) -> None:
        self.session.apply("Read again", lambda work: set_reading(work, sentence.text, None))
        self.reading.read_again(sentence)
        self._announce("Read again.")

    def stop_or_continue(self) -> None:
        self.stopped, self._edit = not self.stopped and (self.reading.busy or self.checking.busy), None
        self.say("")
        if not self.stopped:
            self._catch_up()
        elif self.reading.busy:  # what has been read is still checked
            self.reading.cancel()
        else:
            self.checking.wanted_again = False
            self.audit.stop()
        self.post_message(self.Changed())

    def look_at_files(self) -> None:
        if self._documents.changed():
            self.reloading.request()
        if self._saved_work.changed():
            self.session.save()
            self.post_message(self.Changed())
            if self.session.took_in_other_work:
                self._announce("")

    def on_reloading_reloaded(self) -> None:
        old, new = ({one.text for one in sentences} for sentences in (self.sentences, self.audit.with_facts()))
        added = counted(len(new - old), "sentence")
        self._announce(f"The document changed: {added} new or reworded, {len(old - new)} gone.")

    def on_reading_read_as_rule(self, message: Reading.ReadAsRule) -> None:
        if message.reading:
            self.set_reading("Read as a rule", message.sentence, message.reading)
        else:
            self.say("This sentence is too long for the model. Split it first.", is_problem=True)

    def on_checked(self, checked: Checked) -> None:
        self.results = Results(checked.report, checked.answers)
        self.covers_all = checked.unread.isdisjoint(self.sentences)
        self.stopped &= not self.covers_all
        is_current = checked.guidance == self.audit.guidance and not self.checking.wanted_again
        if (edit := self._edit) and is_current and checked.unread.isdisjoint(edit.needs) and not self.reading.errands:
            self._edit = None
            self.say(f"{edit.description} {self.results.changes_since(edit.before)}")

    def on_job_ended(self, ended: Job.Ended) -> None:
        if ended.failure and ended.job is self.reloading:
            self.say(f"{ended.failure}. The last version that could be read is still shown.", is_problem=True)
        elif ended.failure:
            self.stopped, self._edit = True, None
            self.say(f"{ended.failure}. Your work is kept. Press ctrl+x to go on.", is_problem=True)
        if ended.job is self.reading and self.stopped:
            self._check()
        elif ended.job is self.reading:  # an edit meanwhile may have left a sentence unread
            self._catch_up()
        self.post_message(self.Changed())

    def _step(self, step: Callable[[], str | None], done: str, impossible: str) -> None:
        if description := step():
            self._announce(f"{done}: {description[0].lower()}{description[1:]}.")
        else:
            self.say(impossible)

    def _announce(self, description: str) -> None:
        if self.session.took_in_other_work:
            self.session.took_in_other_work = False
            description = f"{description} Merged in work that another running copy saved.".strip()
        already_wanted = set(self.reading.wanted if self.reading.busy else ())
        self._catch_up()
        needs = set(self.reading.wanted) - already_wanted
        self._edit = _Edit(description, self._edit.before if self._edit else self.results, needs)
        self.say(f"{description} Checking…")

    def _catch_up(self) -> None:
        self.sentences = self.audit.with_facts()
        claims = [claim for claim in map(claim_sentence, self.audit.guidance.claims) if self.read(claim) is None]
        self.reading.read(claims if self.stopped else claims + self.waiting())
        self._check()
        self.post_message(self.Changed())

    def _check(self) -> None:
        self._checked = len(self.reading.known)
        self.checking.request()

    def _show_progress(self) -> None:
        count = len(self.reading.known)
        if self.reading.busy and count != self._shown:
            self._shown = count
            self.post_message(self.Changed())
        rest = max(REST_SECONDS, REST_FACTOR * self.checking.last_seconds)
        rested = not self.checking.busy and time.monotonic() > self.checking.last_end + rest
        if self.reading.busy and count != self._checked and rested:
            self._check()
