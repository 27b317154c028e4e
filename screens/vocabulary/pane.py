"""The words that the audit relies on, and what the user says about them."""

from typing import ClassVar, get_args

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from auditor.documents import Sentence
from auditor.guidance import Guidance
from auditor.results import Link, LinkRelation
from auditor.work.changes import set_link
from screens.marks import Mark
from screens.state.workbench import Workbench
from screens.vocabulary.entries import Entry, Section, vocabulary
from screens.widgets.dialogs import Choice, Form
from screens.widgets.pane import Pane, Quotes, ask
from screens.widgets.rows import Row, RowList, heading, note

ACCEPTED = Mark("✓", "accepted", "success")
REJECTED = Mark("✗", "rejected", "error")
ASSUMED = Mark("?", "assumed", "warning")


class VocabularyPane(Pane):
    TITLE = "Vocabulary"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "judge(True)", "Accept", tooltip="Accept the link"),
        Binding("r", "judge(False)", "Reject", tooltip="Reject the link"),
        Binding("i", "add_link", "Add link", tooltip="Say how two phrases are related"),
        Binding("b", "add_fact", "Add fact", tooltip="Add a background fact that the document takes for granted"),
        Binding("x,delete", "remove", "Remove", tooltip="Remove your link, fact or override"),
        Binding("enter,l,right", "focus_uses", "Uses", tooltip="Go to where it is used"),
        Binding("escape,h,left", "back", "Back to the list", show=False),
    ]

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, number)
        self.rows: RowList[Entry] = RowList()
        self.rows.add_class("box", "list")
        self.uses = Quotes()
        self.uses.add_class("box")
        self.uses.border_title = "Where it is used"
        self._entries: dict[Entry, list[Sentence]] = {}

    def compose(self) -> ComposeResult:
        yield Container(self.rows, self.uses, classes="split")

    def update_list(self) -> None:
        self._entries = vocabulary(self.bench)
        rows: list[Row[Entry]] = []
        for section in get_args(Section):
            if own := [self._row(entry) for entry in self._entries if entry.section == section]:
                rows += [heading(section), *sorted(own, key=lambda row: row.text.casefold())]
        self.rows.show(rows or [note("Parties, terms and links appear here as sentences are read.")])

    def update_detail(self) -> None:
        self.uses.show(Quotes.rows_for(self._entries[self.rows.selected]) if self.rows.selected else [])

    def action_focus_uses(self) -> None:
        self.screen.set_focus(self.uses)

    def action_back(self) -> None:
        self.focus_list()

    def action_judge(self, accepted: bool) -> None:
        if self.rows.selected and isinstance(link := self.rows.selected.subject, Link):
            self._set_link("Accepted the link" if accepted else "Rejected the link", link, accepted)
        else:
            self.bench.say("Only a link can be accepted or rejected.", is_problem=True)

    def action_add_link(self) -> None:
        def choose_relation(phrases: list[str]) -> None:
            if not all(phrases):
                self.bench.say("A link needs two phrases.", is_problem=True)
                return
            links = [Link(relation, phrases[0], phrases[1]) for relation in get_args(LinkRelation)]
            choice = Choice("How are they related?", [(link, link.english) for link in links])
            ask(self, choice, lambda link: self._set_link("Added the link", link, True))

        subject = self.rows.selected and self.rows.selected.subject
        fields = {"One phrase": subject if isinstance(subject, str) else "", "The other": ""}
        ask(self, Form("Link two phrases, such as “interns” and “staff”", fields), choose_relation)

    def action_add_fact(self) -> None:
        def add(fact: str, work: Guidance) -> None:
            if fact and fact not in work.facts:
                work.facts.append(fact)

        form = Form("Add a background fact, such as “Interns are employees.”", {"Fact": ""})
        ask(self, form, lambda values: self.bench.change("Added the fact", lambda work: add(values[0], work)))

    def action_remove(self) -> None:
        match self.rows.selected:
            case Entry(_, Link() as link):
                self._set_link("Withdrew what you said about the link", link, None)
            case Entry("Overrides", (rule, other)):
                self.bench.change("Removed the override", lambda work: work.overrides.discard((rule, other)))
            case Entry("Background facts", str(fact)):
                self.bench.change("Removed the fact", lambda work: work.facts.remove(fact))
            case _:
                self.bench.say("This comes from the document. Correct its sentence to change it.", is_problem=True)

    def _set_link(self, description: str, link: Link, accepted: bool | None) -> None:
        self.bench.change(description, lambda work: set_link(work, link, accepted))

    def _row(self, entry: Entry) -> Row[Entry]:
        work, subject = self.bench.audit.guidance, entry.subject
        if isinstance(subject, Link):
            mark = (
                REJECTED if subject in work.rejected_links else ACCEPTED if subject in work.accepted_links else ASSUMED
            )
            return Row(entry, f"{subject.english} ({mark.title})", mark)
        if isinstance(subject, tuple):
            return Row(entry, f"“{subject[0]}” overrides “{subject[1]}”")
        return Row(
            entry, subject if entry.section == "Background facts" else f"{subject} ({len(self._entries[entry])})"
        )
