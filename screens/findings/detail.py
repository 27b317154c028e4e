"""A finding's sentences side by side, with its case and what it assumes."""

from collections.abc import Iterator

from textual import events
from textual.app import ComposeResult
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from auditor.documents import Sentence
from auditor.reports.wording import CERTAINTY_TITLES, decision, link_caption, place, quotation
from auditor.results import Finding
from screens.state.workbench import Workbench
from screens.text import MUTED, captioned, lines, plain
from screens.widgets.pane import Pane


class Card(Static):
    sentence: Sentence | None = None

    def on_click(self, event: events.Click) -> None:
        if self.sentence:
            self.post_message(Pane.SentenceWanted(self.sentence))


class FindingDetail(VerticalScroll):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(classes="box")
        self._bench = bench
        self._summary, self._grid, self._logic = Static(classes="summary"), ItemGrid(min_column_width=28), Static()
        self._cards: list[Card] = []

    def compose(self) -> ComposeResult:
        yield from (self._summary, self._grid, self._logic)

    def show(self, finding: Finding | None, chosen: Sentence | None, with_logic: bool) -> None:
        results = self._bench.results
        sentences = results.cited(finding.sentences) if finding else []
        self.border_title = plain(results.title(finding)) if finding else ""
        self.border_subtitle = CERTAINTY_TITLES[finding.certainty] if finding else ""
        self._summary.update(lines(_summary(finding)) if finding else "")
        question = f"\n{finding.smtlib}" if finding and finding.smtlib else "No solver was needed."
        self._logic.update(captioned("SMT-LIB", question) if finding and with_logic else "")
        while len(self._cards) < len(sentences):
            self._cards.append(card := Card())
            self._grid.mount(card)
        for index, card in enumerate(self._cards):
            card.display = index < len(sentences)
            if card.display:
                self._fill(card, sentences[index], sentences[index] == chosen)

    def _fill(self, card: Card, sentence: Sentence, is_chosen: bool) -> None:
        card.sentence = sentence
        card.set_class(is_chosen, "chosen")
        card.border_title = plain(place(sentence).rpartition("/")[2])
        read = self._bench.read(sentence)
        meaning = [plain(f"Read as: {read.meaning.english}", MUTED)] if read and read.meaning.english else []
        card.update(lines([plain(quotation(sentence)), *meaning]))


def _summary(finding: Finding) -> Iterator[Content]:
    yield plain(finding.summary)
    if finding.case:
        yield captioned("The case", finding.case)
    for link in finding.links:
        yield captioned(link_caption(link), link.english, "$text-warning")
    if finding.decision:
        yield captioned("Your decision", decision(finding), "$text-success")
