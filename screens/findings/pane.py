"""The findings, and the decisions that can be made about each."""

from textwrap import shorten
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from auditor.documents import Sentence
from auditor.reports.wording import quotation
from auditor.results import Decision, Finding
from auditor.work.changes import decide, set_override
from screens.findings.detail import FindingDetail
from screens.marks import finding_mark
from screens.state.results import short_place
from screens.state.workbench import Workbench
from screens.widgets.dialogs import Form
from screens.widgets.pane import Pane, ask
from screens.widgets.rows import Row, RowList, note


class FindingsPane(Pane):
    TITLE = "Findings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "jump", "Go to", tooltip="Go to the chosen sentence"),
        Binding(
            "l,right", "choose(1)", "Other side", key_display="←→", priority=True, tooltip="Choose the next sentence"
        ),
        Binding("h,left", "choose(-1)", "Previous sentence", show=False, priority=True),
        Binding("c", "decide('confirmed')", "Confirm", tooltip="Confirm the finding with a reason, or take that back"),
        Binding("d", "decide('dismissed')", "Dismiss", tooltip="Dismiss the finding with a reason, or take that back"),
        Binding("o", "override", "Overrides", tooltip="Declare that the chosen rule overrides the other"),
        Binding("r", "reject", "Reject link", tooltip="Reject a link that the finding assumes"),
        Binding("L", "logic", "Logic", show=False, tooltip="Show or hide the question put to the solver"),
    ]

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, number)
        self.rows: RowList[str] = RowList()
        self.rows.add_class("box", "list")
        self._detail = FindingDetail(bench)
        self._side, self._with_logic = 0, False

    def compose(self) -> ComposeResult:
        yield Container(self.rows, self._detail, classes="split")

    @property
    def finding(self) -> Finding | None:
        return next((finding for finding in self.bench.results.findings if finding.id == self.rows.selected), None)

    @property
    def cited(self) -> list[Sentence]:
        return self.bench.results.cited(finding.sentences) if (finding := self.finding) else []

    @property
    def chosen(self) -> Sentence | None:
        return cited[self._side % len(cited)] if (cited := self.cited) else None

    def update_list(self) -> None:
        results, rows = self.bench.results, []
        for finding in results.findings:
            state = f" ({finding.decision.state})" if finding.decision else ""
            opening = shorten(" ".join(one.text for one in results.cited(finding.sentences[:1])), 44, placeholder="…")
            rows.append(Row(finding.id, f"{results.title(finding)}{state} · {opening}", finding_mark(finding)))
        self.rows.show(rows or [note("Nothing was found." if self.bench.covers_all else "Nothing found so far.")])

    def update_detail(self) -> None:
        self._detail.show(self.finding, self.chosen, self._with_logic)

    def on_row_list_opened(self) -> None:
        self.action_jump()

    def action_choose(self, step: int) -> None:
        self._side += step
        self.update_detail()

    def action_logic(self) -> None:
        self._with_logic = not self._with_logic
        self.update_detail()

    def action_jump(self) -> None:
        if sentence := self.chosen:
            self.post_message(self.SentenceWanted(sentence))

    def action_reject(self) -> None:
        if finding := self.finding:
            self.reject_one_of(finding.links)

    def action_override(self) -> None:
        rule = self.chosen
        others = [(other, quotation(other)) for other in self.cited if other != rule]
        if not rule or not others:
            self.bench.say("An override needs a finding with two rules.", is_problem=True)
            return

        def override(other: Sentence) -> None:
            description = f"Declared that {short_place(rule)} overrides {short_place(other)}"
            self.bench.change(description, lambda work: set_override(work, rule.text, other.text))

        self.pick(f"Which rule gives way to {short_place(rule)}?", others, override)

    def action_decide(self, state: Literal["confirmed", "dismissed"]) -> None:
        if not (finding := self.finding):
            return
        texts, earlier = [one.text for one in self.cited], self.bench.audit.guidance.decisions.get(finding.id)

        def record(description: str, decision: Decision | None) -> None:
            self.bench.change(description, lambda work: decide(work, finding.id, decision, texts))

        if earlier and earlier.state == state:
            record("Reopened the finding", None)
        else:
            form = Form(self.bench.results.title(finding), {f"Why is it {state}?": earlier.reason if earlier else ""})
            ask(self, form, lambda values: record(f"{state.capitalize()} the finding", Decision(state, values[0])))
