import pytest

from auditor.audit import Audit
from auditor.results import Decision, Link

pytestmark = pytest.mark.usefixtures("model")
LATER = "Members must pay the fee within 60 days."
JUNIORS = "Juniors must pay the fee."


async def test_a_finding_shows_its_sentences_side_by_side_and_leads_to_each(using):
    async with using(size=(80, 24)) as user:
        await user.press("2")
        assert any(
            "Guests must not use the sauna." in line and "Guests may use" in line for line in user.sees.split("\n")
        )
        await user.press("l", "enter")
        assert user.app.pane.rows.selected.label == "1.3"
        await user.press("o")
        assert user.app.pane.id == "findings"


async def test_confirming_and_dismissing_with_a_reason(using, document):
    async with using() as user:
        await user.press("2", "c")
        await user.enter("Real")
        assert "confirmed: Real" in user.sees
        await user.press("d")
        await user.enter("[/b] Agreed")
        assert "dismissed: [/b] Agreed" in user.sees
        assert user.conflicts == []
        assert [found.decision for found in Audit(document).check().findings] == [Decision("dismissed", "[/b] Agreed")]
        await user.press("d")
        assert user.conflicts == [["1.2", "1.3"]]


async def test_an_override_settles_a_conflict_until_it_is_removed(using):
    async with using() as user:
        await user.press("2", "l", "o")
        assert user.notice.startswith("Declared that 1.3 overrides 1.2. Gone")
        assert user.work.overrides == {("Guests may use the sauna.", "Guests must not use the sauna.")}
        await user.press("4")
        await user.select("overrides")
        await user.press("x")
        assert user.conflicts == [["1.2", "1.3"]]


async def test_rejecting_and_accepting_an_assumed_link(using, document):
    document.write_text(document.read_text() + "2.4 Employees need not lock the [/b] door.\n")
    async with using() as user:
        await user.press("2")
        await user.select("2.2 and 2.4")
        (link,) = user.app.pane.finding.links
        assert f"Assumes: {link.english}" in user.sees
        await user.press("r")
        assert user.work.rejected_links == {link}
        assert not any(link in finding.links for finding in user.bench.results.findings)
        await user.press("4")
        await user.select("(rejected)")
        await user.press("y")
        assert ["2.2", "2.4"] in user.conflicts
        assert (user.work.accepted_links, user.work.rejected_links) == ({link}, set())


async def test_a_claim_is_answered_and_checked_again_after_every_edit(using):
    async with using() as user:
        await user.press("a")
        await user.enter(LATER)
        assert "✓ Follows from the text" in user.sees
        assert "1.4 Members must pay the fee within 30 days." in user.sees
        await user.press("p", "1")
        await user.select("within 30")
        await user.press("enter", "G", "w")
        await user.enter("within 90 days")
        assert "is now: the text does not say" in user.notice
        assert "1 claim failing" in user.sees
        await user.press("3")
        assert "FAILS" in user.sees
        await user.press("enter", "G", "w")
        await user.enter("within 120 days")
        assert "as expected" in user.listed[0]
        assert user.work.claims == {LATER: "entailed"}
        await user.press("escape", "tab", "enter")
        assert user.app.pane.rows.selected.label == "1.4"
        await user.press("3", "x")
        assert user.work.claims == {}


async def test_a_background_fact_or_a_link_changes_an_answer(using):
    async with using() as user:

        def verdict():
            return user.bench.results.answers[JUNIORS].verdict

        await user.press("a")
        await user.enter(JUNIORS)
        assert verdict() == "undetermined"
        await user.press("4", "b")
        await user.enter("Juniors are members.")
        assert verdict() == "entailed"
        await user.select("Juniors are")
        await user.press("x")
        assert verdict() == "undetermined"
        await user.press("i")
        await user.enter("Juniors")
        await user.enter("members")
        await user.choose("“Juniors” is a case of")
        assert verdict() == "entailed"
        assert user.work.accepted_links == {Link("narrower", "Juniors", "members")}


async def test_parties_and_terms_lead_to_where_they_are_used(using):
    async with using() as user:
        await user.press("4")
        assert "Defined terms" in user.sees
        await user.select("uest")
        assert [sentence.label for sentence in user.app.pane.uses.items] == ["1.2", "1.3"]
        await user.press("enter", "j", "enter")
        assert user.app.pane.rows.selected.label == "1.3"
