"""The document beside the reading of its selected sentence."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.message import Message
from textual.widgets import Input

from auditor.documents import Sentence
from auditor.work import cuts
from grammars.reading.edits import no_rule
from grammars.reading.notation import print_reading
from screens.document.listing import ALL, FILTERS, document_rows
from screens.reading.pane import ReadingPane
from screens.state.workbench import Workbench
from screens.text import plain
from screens.widgets.dialogs import Choice
from screens.widgets.pane import ask
from screens.widgets.rows import RowList


class DocumentPane(ReadingPane):
    TITLE = "Document"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "focus_tree", "Correct", tooltip="Correct the reading in its tree"),
        Binding("slash", "search", "Search", priority=True),
        Binding("f", "filter", "Filter", tooltip="All, needs review, in conflict, no rule or edited"),
        Binding("v", "reviewed", "Reviewed", tooltip="Mark the sentence as reviewed, or unmark it"),
        Binding("n", "no_rule", "No rule", tooltip="Mark the sentence as no rule, or have it read as one"),
        Binding("o", "open_finding", "Open finding", show=False, tooltip="Show the finding that cites this sentence"),
        Binding("s", "split", "Split", show=False, tooltip="Split the sentence in two"),
        Binding("m", "merge", "Merge", show=False, tooltip="Merge the sentence with the next"),
    ]

    @dataclass
    class FindingWanted(Message):
        id: str

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, number)
        self.rows: RowList[Sentence] = RowList()
        self._search = Input(placeholder="Search", compact=True, id="search")
        self._search.display = False
        self._frame = Vertical(self._search, self.rows, classes="box list")
        self._frame.border_title = plain(", ".join(document.name for document in bench.audit.documents))
        self._filter = ALL

    def compose(self) -> ComposeResult:
        yield Container(self._frame, self.panel, classes="split")

    def update_list(self) -> None:
        before, words = self.rows.selected, self._search.value.split()
        self.rows.show(document_rows(self.bench, self._filter, words), tuple(words))
        items = self.rows.items
        if before and before != self.rows.selected:  # its line or number may have moved
            for same in [one for one in items if one.text == before.text][:1]:
                self.rows.select(same)
        if self._frame.border_subtitle != (count := f"{self._filter}: {len(items)} of {len(self.bench.sentences)}"):
            self._frame.border_subtitle = count

    def update_detail(self) -> None:
        self.panel.show(self.rows.selected)

    def reveal(self, sentence: Sentence) -> None:
        self.update_list()
        if sentence not in self.rows.items:
            self._show_all()
        self.rows.select(sentence)

    def on_input_changed(self) -> None:
        self.update()
        if self._search.value and self.rows.items:
            self.rows.select(self.rows.items[0])

    def on_input_submitted(self) -> None:
        self._search.display = bool(self._search.value)
        self.focus_list()

    def action_search(self) -> None:
        self._search.display = True
        self.screen.set_focus(self._search)

    def action_back(self) -> None:
        if self.rows.has_focus or self._search.has_focus:
            self._show_all()
        self.focus_list()

    def action_filter(self) -> None:
        names = list(FILTERS)
        self._filter = names[(names.index(self._filter) + 1) % len(names)]
        self.update()

    def action_open_finding(self) -> None:
        results = self.bench.results
        if self.rows.selected and (findings := results.findings_of(self.rows.selected)):
            options = [(finding.id, results.title(finding)) for finding in findings]
            self.pick("Which finding?", options, lambda id: self.post_message(self.FindingWanted(id)))
        else:
            self.bench.say("No finding cites this sentence.")

    def action_reviewed(self) -> None:
        if sentence := self.rows.selected:
            was = sentence.text in self.bench.audit.guidance.reviewed
            description = "Marked as not reviewed" if was else "Marked as reviewed"
            self.bench.change(description, lambda work: work.reviewed.symmetric_difference_update([sentence.text]))

    def action_no_rule(self) -> None:
        if sentence := self.rows.selected:
            read = self.bench.read(sentence)
            if read and read.meaning.status == "no-rule":
                self.bench.say("Reading it as a rule…")
                self.bench.reading.read_as_rule(sentence)
            else:
                self.bench.set_reading("Marked as no rule", sentence, print_reading(no_rule(sentence.text)))

    def action_split(self) -> None:
        sentence = self.rows.selected
        if not sentence or not sentence.line or len(words := sentence.own_text.split()) < 2:
            self.bench.say("Only a sentence of the document, of two or more words, can be split.", is_problem=True)
            return
        starts = [(cuts.split_before(sentence, index), " ".join(words[index:])) for index in range(1, len(words))]
        ask(
            self,
            Choice("Where does the second sentence start?", starts),
            lambda cut: self.bench.change("Split the sentence", lambda work: cuts.record(work.cuts, cut)),
        )

    def action_merge(self) -> None:
        sentence, sentences = self.rows.selected, self.bench.sentences
        following = sentences[sentences.index(sentence) + 1 :] if sentence in sentences else []
        if sentence and sentence.line and following and following[0].document == sentence.document:
            cut = cuts.merge(sentence, following[0])
            self.bench.change("Merged two sentences", lambda work: cuts.record(work.cuts, cut))
        else:
            self.bench.say("No sentence of the document follows this one.", is_problem=True)

    def _show_all(self) -> None:
        self._filter, self._search.value, self._search.display = ALL, "", False
        self.update()
