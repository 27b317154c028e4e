"""What every tab has in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.dom import DOMNode
from textual.message import Message
from textual.widgets import TabPane

from auditor.documents import Sentence
from auditor.reports.wording import quotation
from auditor.results import Link
from auditor.work.changes import set_link
from screens.state.results import short_place
from screens.state.workbench import Workbench
from screens.widgets.dialogs import Choice, Dialog
from screens.widgets.rows import Row, RowList


def ask[Result](asker: DOMNode, dialog: Dialog[Result], then: Callable[[Result], object]) -> None:
    def answered(result: Result | None) -> None:
        if result is not None:
            then(result)

    asker.app.push_screen(dialog, answered)


class Pane(TabPane):
    TITLE = ""

    @dataclass
    class SentenceWanted(Message):
        sentence: Sentence

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(f"{number} {self.TITLE}", id=self.TITLE.lower())
        self.bench = bench

    def update(self) -> None:
        """Show the workbench as it is now. Called only while the pane is in view."""
        self.update_list()
        self.update_detail()

    def update_list(self) -> None:
        raise NotImplementedError

    def update_detail(self) -> None:
        """Show more of the selected row."""

    def focus_list(self) -> None:
        self.screen.set_focus(self.query(RowList).first())

    def on_tab_pane_focused(self, event: TabPane.Focused) -> None:
        # The focus follows the tab. If the tab also followed the focus, quick keys could set the two chasing.
        event.stop()

    def on_row_list_moved(self) -> None:
        self.update_detail()

    def pick[Result](
        self, question: str, options: Sequence[tuple[Result, str | Content]], then: Callable[[Result], object]
    ) -> None:
        """Asks only if there is a choice."""
        if len(options) == 1:
            then(options[0][0])
        else:
            ask(self, Choice(question, options), then)

    def reject_one_of(self, links: Sequence[Link]) -> None:
        def reject(link: Link) -> None:
            self.bench.change("Rejected the link", lambda work: set_link(work, link, accepted=False))

        if links:
            self.pick("Which assumption is wrong?", [(link, link.english) for link in links], reject)
        else:
            self.bench.say("This rests on no assumed link. If it is wrong, a sentence was misread.")


class Quotes(RowList[Sentence]):
    """Sentences that lead back to the document."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "Go to sentence")]

    @staticmethod
    def rows_for(sentences: Iterable[Sentence]) -> list[Row[Sentence]]:
        return [Row(sentence, quotation(sentence), label=short_place(sentence)) for sentence in sentences]

    def action_open(self) -> None:
        if self.selected:
            self.post_message(Pane.SentenceWanted(self.selected))

    def on_row_list_opened(self, event: RowList.Opened) -> None:
        event.stop()
        self.action_open()
