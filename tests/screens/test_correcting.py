import sys
from contextlib import nullcontext

import pytest

from grammars.reading import tags
from screens.reading.labels import LABELS

pytestmark = pytest.mark.usefixtures("model")
MAY = "Guests may use the sauna."
FEE = "Members must pay the fee within 30 days."


def test_every_tag_has_a_label():
    assert LABELS.keys() == {*tags.TAGS, *tags.UNWRITTEN} - {"end"}


async def test_changing_the_force_removes_a_conflict_and_undo_brings_it_back(using):
    async with using(size=(80, 24)) as user:
        await user.select(MAY)
        await user.press("enter", "j")
        assert "Allowed “may”" in user.sees
        await user.press("enter")
        await user.choose("Possible")
        assert user.conflicts == []
        assert "Gone – Conflict: 1.2 and 1.3." in user.notice
        assert user.work.readings == {MAY: "<who>Guests <might>may <do>use <what>the sauna."}
        await user.press("u")
        assert "New – Conflict: 1.2 and 1.3." in user.notice
        await user.press("ctrl+r")
        assert user.conflicts == []
        await user.press("z")
        assert (user.conflicts, user.work.readings) == ([["1.2", "1.3"]], {})


async def test_the_words_of_the_selected_node_are_marked_and_the_logic_shows_on_request(using):
    async with using() as user:
        await user.select(FEE)
        await user.press("l", "G")
        source = user.app.pane.panel.query_one(".source").content
        assert "".join(source.plain[span.start : span.end] for span in source.spans) == "within 30 days."
        assert "∀" not in user.sees
        await user.press("L")
        assert "∀" in user.sees
        assert "SMT-LIB" in user.sees


async def test_each_edit_in_the_tree(using):
    async with using() as user:

        def reading():
            return user.work.readings[FEE]

        await user.select(FEE)
        await user.press("enter", "G", "w")
        await user.enter("within 10 days")
        assert reading().endswith("<limit>within 10 days")
        await user.press("K", "K")
        assert reading() == "<who>Members <must>must <limit>within 10 days <do>pay <what>the fee"
        await user.press("x", "exclamation_mark")
        assert reading() == "<who>Members <mustnot>must <do>pay <what>the fee"
        await user.press("G", "d", "enter")
        await user.choose("Detail")
        assert reading().endswith("<what>the <how>fee")
        await user.press("G", "b", "i")
        await user.choose("Unless")
        for words in ("Ann", "agrees", ""):
            await user.enter(words)
        assert reading().endswith("<what>the fee <unless><who>Ann <do>agrees")
        await user.press("j", "W")
        await user.choose("Not true")
        assert reading().endswith("<unless><deny><who>Ann <do>agrees")


async def test_an_invalid_edit_is_refused_with_the_reason(using):
    async with using() as user:
        await user.select(FEE)
        await user.press("enter", "w")
        await user.enter("")
        assert user.notice == "! Not changed: “Who” needs words before “Required”."
        assert user.work.readings == {}


async def test_editing_as_text_points_at_the_fault(using):
    async with using() as user:
        await user.select(MAY)
        await user.press("e")
        await user.enter("<who>Guests <maybe>may <do>swim")
        assert "<maybe> is not a tag" in user.sees
        assert user.app.focused.cursor_location == (0, 12)
        await user.enter("<who>Guests <may>may <do>swim \x1b[31m")
        assert user.conflicts == []
        assert "\x1b" not in user.sees


async def test_a_formula_replaces_a_reading(using):
    async with using() as user:
        await user.select("Welcome")
        await user.press("F")
        await user.enter("Open(club) & & Shut(club)")
        assert user.app.focused.cursor_location == (0, 13)
        await user.enter("Open(club) & not Open(club)")
        assert ["1.1"] in user.conflicts


async def test_the_users_own_editor(using, monkeypatch, tmp_path):
    script = tmp_path / "editor.py"
    script.write_text(
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[2])\n"
        "file.write_text(file.read_text().replace('<may>', f'<{sys.argv[1]}>'))"
    )
    async with using() as user:
        monkeypatch.setattr(user.app, "suspend", nullcontext)
        await user.select(MAY)
        monkeypatch.setenv("VISUAL", f"{sys.executable} {script} wrong")
        await user.press("E")
        assert "<wrong> is not a tag" in user.sees
        monkeypatch.setenv("VISUAL", f"{sys.executable} {script} might")
        await user.press("escape", "E")
        assert "<might>" in user.work.readings[MAY]


async def test_read_again_runs_the_model_and_can_be_undone(using, model):
    async with using() as user:
        await user.select(MAY)
        await user.press("n")
        model.known[MAY] = "<who>Guests <might>may <do>use <what>the sauna."
        await user.press("R")
        assert "Possible “may”" in user.sees
        await user.press("u")
        assert user.work.readings == {MAY: f"<skip>{MAY}"}
