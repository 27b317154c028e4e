import pytest

pytestmark = pytest.mark.usefixtures("model")


async def test_the_document_shows_before_anything_is_read_and_reading_can_stop_and_go_on(using, model):
    model.allow(0)
    async with using(wait=False) as user:
        await user.until(lambda: user.bench.reading.busy)
        assert "… 1.2 Guests must not use the sauna." in user.sees
        assert "Read 0 of 7" in user.sees
        model.allow(3)
        await user.until(lambda: "1 conflict so far" in user.sees)
        assert "Read 3 of 7" in user.sees
        assert "s left" in user.sees
        await user.press("ctrl+x")
        assert "Stopped with 3 of 7 read" in user.sees
        model.allow(None)
        await user.press("ctrl+x")
        assert "1 conflict; " in user.sees
        assert len(model.asked) == 7


async def test_a_claim_goes_ahead_of_the_rest_of_the_document(using, model):
    model.allow(0)
    async with using(wait=False) as user:
        await user.pilot.press("a", *"Go.", "enter")
        model.allow(None)
        await user.settle()
        assert model.asked.index("Go.") <= 1
        assert not user.bench.waiting()


async def test_each_status_has_a_sign_and_brackets_stay_text(using):
    async with using() as user:
        for line in ("– 1.1 Welcome", "✗ 1.2 Guests", "✓ 1.4 Members", "? 2.2 Staff must lock the [/b] door"):
            assert line in user.sees
        await user.select("Staff")
        assert "What: the [/b] door" in user.sees


async def test_filters_and_search(using):
    async with using() as user:
        seen = []
        for _ in range(4):
            await user.press("f")
            seen.append([text.split()[0] for text in user.listed])
        assert seen == [["Staff"], ["Guests", "Guests"], ["Welcome"], []]
        await user.press("escape", "slash", *"FEE", "enter")
        assert user.listed == ["Members must pay the fee within 30 days."]
        await user.press("escape")
        assert len(user.listed) == 7
        assert user.app.pane.rows.selected.label == "1.4"


async def test_marking_as_reviewed_and_as_no_rule(using):
    async with using() as user:
        await user.select("Staff")
        await user.press("v")
        assert "= 2.2 Staff" in user.sees
        await user.select("Guests may")
        await user.press("n")
        assert user.notice == "Marked as no rule. Gone – Conflict: 1.2 and 1.3."
        assert "–* 1.3 Guests" in user.sees
        await user.select("Welcome")
        await user.press("n")
        assert user.work.readings["Welcome to the club."] == "<must><do>Welcome to the club."
        assert len(user.work.reviewed) == 1


async def test_split_and_merge(using, model):
    async with using() as user:
        await user.select("sign the book")
        await user.press("s")
        await user.choose("they must")
        assert model.asked[7:] == ["Members must sign the book", "they must wear a badge."]
        assert user.listed[4:6] == ["Members must sign the book and", "they must wear a badge."]
        await user.press("m")
        assert user.listed[4] == "Members must sign the book and they must wear a badge."
        await user.press("G", "m")
        assert "No sentence of the document follows" in user.notice


async def test_vim_keys_and_the_mouse(using):
    async with using() as user:
        rows = user.app.pane.rows
        await user.press("G", "k")
        assert rows.selected.label == "2.2"
        await user.press("g", "j")
        assert rows.selected.label == "1.2"
        line = next(y for y in range(rows.size.height) if "1.4" in rows.render_line(y).text)
        await user.pilot.click(rows, offset=(12, line))
        await user.settle()
        assert "Limit: within 30 days." in user.sees
        await user.pilot.click("#--content-tab-findings")
        await user.settle()
        assert user.listed == ["Conflict: 1.2 and 1.3 · Guests must not use the sauna."]
