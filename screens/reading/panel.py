"""One sentence or claim: its words, its meaning, its tree and, on request, its logic."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from auditor.documents import Sentence
from auditor.reports.wording import STATUS_TITLES, is_dismissed, place
from auditor.results import ReadSentence
from grammars.reading.notation import parse_reading, print_reading
from screens import marks
from screens.reading.labels import in_everyday_words
from screens.reading.source import with_source_marked
from screens.reading.tree import ReadingTree
from screens.state.workbench import Workbench
from screens.text import captioned, lines, plain


class ReadingPanel(VerticalScroll, can_focus=False):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(classes="box")
        self._bench = bench
        self.sentence: Sentence | None = None
        self.reading_tree = ReadingTree()
        self._source, self._meaning = Static(classes="source"), Static(classes="meaning")
        self._logic = VerticalScroll(Static(), classes="logic")
        self._logic.display = False
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield from (self._source, self._meaning, self.reading_tree, self._logic)

    def show(self, sentence: Sentence | None) -> None:
        read = self._bench.read(sentence) if sentence else None
        findings = self._bench.results.findings_of(sentence) if sentence else []
        if self._shown == (shown := (sentence, read, findings, self._logic.display)):
            return
        is_same, self.sentence, self._shown = sentence == self.sentence, sentence, shown
        if not is_same:
            self.scroll_home(animate=False)
        reading = read and read.meaning.reading
        self.reading_tree.show(parse_reading(reading) if reading else None, keep_cursor=is_same)
        self.border_title = plain(place(sentence) if sentence and sentence.line else "How it was read")
        self.border_subtitle = _status(read) if sentence else ""
        self._meaning.update(lines(self._explanation(read)) if read else "")
        self._show_source()
        if self._logic.display:
            self._logic.query_one(Static).update(self._formal() if read else "")

    def toggle_logic(self) -> None:
        self._logic.display = not self._logic.display
        self.set_class(self._logic.display, "with-logic")
        self.show(self.sentence)
        self.scroll_end(animate=False)

    def on_tree_node_highlighted(self) -> None:
        self._show_source()
        if self.reading_tree.has_focus:
            self.scroll_to_widget(self.reading_tree, animate=False)

    def on_descendant_focus(self) -> None:
        self._show_source()

    def on_descendant_blur(self) -> None:
        self._show_source()

    def on_reading_tree_edited(self, edited: ReadingTree.Edited) -> None:
        if self.sentence:
            self._bench.set_reading(edited.description, self.sentence, print_reading(edited.reading))

    def on_reading_tree_refused(self, refused: ReadingTree.Refused) -> None:
        self._bench.say(f"Not changed: {in_everyday_words(refused.reason)}.", is_problem=True)

    def _show_source(self) -> None:
        text, tree = self.sentence.text if self.sentence else "", self.reading_tree
        marked = with_source_marked(text, tree.reading, tree.path) if tree.reading and tree.has_focus else plain(text)
        self._source.update(marked, layout=marked.plain != str(self._source.content))

    def _explanation(self, read: ReadSentence) -> Iterator[Content]:
        meaning, results = read.meaning, self._bench.results
        if meaning.english:
            yield captioned("Read as", meaning.english)
        if meaning.set_aside:
            yield captioned("Not checked", "; ".join(meaning.set_aside), "$text-warning")
        for doubt in meaning.doubts:
            yield captioned("Look again", doubt, "$text-warning")
        if standing := [finding for finding in results.findings_of(read.sentence) if not is_dismissed(finding)]:
            mark = marks.sentence_mark(read, standing)
            yield plain(f"{mark.sign} {'; '.join(map(results.title, standing))}", mark.style)

    def _formal(self) -> Content:
        assert self.sentence
        translation = self._bench.audit.translation(self.sentence)
        return lines([captioned("Formula", translation.formula), captioned("SMT-LIB", f"\n{translation.smtlib}")])


def _status(read: ReadSentence | None) -> str:
    if read is None:
        return marks.WAITING.title
    notes = {"edited": read.edited, "reviewed": read.reviewed, "needs review": read.needs_review}
    return ", ".join([STATUS_TITLES[read.meaning.status], *(name for name, applies in notes.items() if applies)])
