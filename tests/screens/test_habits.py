import pytest
from textual.command import CommandList
from textual.events import Key

from screens.help import Help

pytestmark = pytest.mark.usefixtures("model")


async def test_help_footer_and_themes(using):
    async with using(size=(80, 24)) as user:
        assert "/ Search" in user.sees
        assert "? Help" in user.sees
        await user.press("question_mark")
        assert isinstance(user.app.screen, Help)
        assert "✗ In conflict" in user.sees
        await user.press("escape", "t")
        assert not user.app.current_theme.dark


async def test_the_palette_runs_a_key_of_the_pane(using):
    async with using() as user:
        await user.pilot.press("ctrl+p", *"reviewed")
        await user.until(lambda: user.app.screen.query_one(CommandList).option_count == 1)
        await user.press("enter")
        assert user.work.reviewed == {"Welcome to the club."}


async def test_without_colour_the_marks_and_the_cursor_remain(using, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with using(size=(80, 24)) as user:
        await user.press("j")
        assert "▌✗ 1.2" in user.sees
        colours = {
            colour.get_truecolor()
            for strip in user.app.screen._compositor.render_strips()
            for segment in strip
            if segment.style and (colour := segment.style.color)
        }
        assert all(red == green == blue for red, green, blue in colours)


async def test_a_burst_of_keys_lands_in_the_field_that_its_first_key_opens(using):
    async with using() as user:
        for key in "axe":
            user.app.post_message(Key(key, key))
        await user.settle()
        assert user.app.focused.value == "xe"


async def test_no_key_fails_in_an_empty_pane(using, document):
    document.write_text("Welcome to the club.\n")
    async with using(size=(80, 24)) as user:
        for pane in "2345":
            await user.press(pane, "enter", *"jGlhcdoprxyeFLzR")
        assert user.app.is_running
        assert not user.bench.audit.work_file.path.exists()
