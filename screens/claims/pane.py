"""Claims, answered again after every edit."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widgets import Input

from auditor.audit import claim_sentence
from auditor.documents import Sentence
from auditor.reports.wording import CERTAINTY_TITLES, VERDICT_TITLES, link_caption
from auditor.results import Answer
from screens import marks
from screens.reading.pane import ReadingPane
from screens.state.workbench import Workbench
from screens.widgets.pane import Quotes
from screens.widgets.rows import Row, RowList, heading, note


class ClaimsPane(ReadingPane):
    TITLE = "Claims"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "focus_tree", "Correct", tooltip="Correct how the claim was read"),
        Binding("p", "expect", "Expect this", tooltip="Expect this answer from now on, or stop expecting it"),
        Binding("x,delete", "remove", "Remove", tooltip="Remove the claim"),
        Binding("r", "reject", "Reject link", show=False, tooltip="Reject a link that the answer assumes"),
    ]

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, number)
        self.rows: RowList[str] = RowList()
        self.entry = Input(placeholder="Press a and type a claim", compact=True)
        self.evidence = Quotes(id="evidence")
        self.evidence.add_class("box")
        self._has_warmed_up = False
        self._frame = Vertical(self.entry, self.rows, classes="box list")

    def compose(self) -> ComposeResult:
        yield Container(self._frame, Vertical(self.evidence, self.panel, id="answer"), classes="split")

    @property
    def answer(self) -> Answer | None:
        return self.bench.results.answers.get(self.rows.selected or "")

    def update_list(self) -> None:
        rows = list(map(self._row, self.bench.audit.guidance.claims))
        self.rows.show(rows or [note("Ask whether something follows from the document: “Guests may use a lathe.”")])

    def update_detail(self) -> None:
        claim, answer = self.rows.selected, self.answer
        self.panel.show(claim_sentence(claim) if claim else None)
        self.evidence.show(list(self._evidence(answer)) if answer else [])
        mark = marks.VERDICT_MARKS[answer.verdict] if answer else marks.WAITING
        so_far = "" if self.bench.covers_all or not answer else " (so far)"
        self.evidence.border_title = f"{mark.sign} {mark.title}{so_far}" if claim else "Answer"
        self.evidence.border_subtitle = CERTAINTY_TITLES[answer.certainty] if answer and answer.sentences else ""

    def on_input_changed(self) -> None:
        if self.entry.value and not self._has_warmed_up:  # the models load while the first claim is typed
            self._has_warmed_up = True
            self.run_worker(self.bench.audit.warm_up, thread=True)

    def on_input_submitted(self) -> None:
        if claim := " ".join(self.entry.value.split()):
            self.bench.change("Saved the claim", lambda work: work.claims.setdefault(claim))
            self.update_list()
            self.rows.select(claim)
        self.entry.clear()
        self.focus_list()

    def action_remove(self) -> None:
        if claim := self.rows.selected:
            self.bench.change("Removed the claim", lambda work: work.claims.pop(claim, None))

    def action_reject(self) -> None:
        if answer := self.answer:
            self.reject_one_of(answer.links)

    def action_expect(self) -> None:
        if answer := self.answer:
            verdict = None if self.bench.audit.guidance.claims.get(answer.claim) == answer.verdict else answer.verdict
            description = "Expecting this answer" if verdict else "No longer expecting an answer"
            self.bench.change(description, lambda work: work.claims.update({answer.claim: verdict}))

    def _row(self, claim: str) -> Row[str]:
        work, answer = self.bench.audit.guidance, self.bench.results.answers.get(claim)
        mark, expected = marks.VERDICT_MARKS[answer.verdict] if answer else marks.WAITING, work.claims[claim]
        outcome, tone = mark.title, ""
        if answer and expected == answer.verdict:
            outcome += ", as expected"
        elif answer and expected:
            outcome, tone = f"FAILS: {outcome.lower()}; expected: {VERDICT_TITLES[expected].lower()}", "error"
        return Row(claim, f"{claim} → {outcome}", mark, flag=marks.EDITED if claim in work.readings else " ", tone=tone)

    def _evidence(self, answer: Answer) -> Iterator[Row[Sentence]]:
        for title, ids in (("For", answer.supporting), ("Against", answer.opposing), ("Nearest", answer.nearest)):
            if ids:
                yield heading(title)
                yield from Quotes.rows_for(self.bench.results.cited(ids))
        for link in answer.links:
            yield Row(None, f"{link_caption(link)}: {link.english}", tone="warning")
