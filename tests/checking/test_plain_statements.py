"""Claims that take links between names, kinds and relations."""

import pytest

RIPE = [
    "<who>Ripe pears <do>are <what>soft.",
    "<who:name>Bosc <do>is <what>a pear.",
    "<who:name>Bosc <do>is <what>ripe.",
]
FIRM = [
    "<who:name>Tarnco <do>is <what>a brewery.",
    "<what>It <do>was founded <who:name>by the chemist Ida Voss <how>in 1920.",
    "<who:name>Jon Reed <do>works <how>for the brewery.",
]
NORTH = [
    "<who:name>Elm <do>is <what>north of Oak.",
    "<who:name>Oak <do>is <what>north of Yew.",
    "<if>If <who>A <do>is <what>north of B <and>and <who>B <do>is <what>north of C, "
    "<then><who>A <do>is <what>north of C.",
]
WED = ["<who:name>Ida <do>is <what>married to Jon.", "<who:name>Jon <do>speaks <what>Welsh."]


@pytest.mark.parametrize(
    ("claim", "verdict", "facts"),
    [
        ("<who:name>Bosc <do>is <what>soft.", "entailed", RIPE),
        ("<who:name>Bosc <do>is <what>soft.", "undetermined", RIPE[:2]),
        ("<who:name>Voss <do>founded <what>a brewery.", "entailed", FIRM),
        ("<who:some>A chemist <do>founded <what:name>Tarnco.", "entailed", FIRM),
        ("<who:name>Jon Reed <do>works <how>for Tarnco.", "entailed", FIRM),
        ("<who:name>Jon Reed <do>founded <what:name>Tarnco.", "undetermined", FIRM),
        (
            "<who:name>Ida <do>is <what>good at golf.",
            "undetermined",
            ["<who:name>Ida <do>is <what>good at golf or polo."],
        ),
        ("<who>The new Plan <do>covers <what>teeth.", "undetermined", ["<who>The old Plan <do>covers <what>teeth."]),
        ("<who:name>Elm <do>is <what>north of Yew.", "entailed", NORTH),
        ("<who:name>Ida <do>speaks <what>Welsh.", "undetermined", WED),
        ("<who>Everyone <that>who <do>sails <end><do>speaks <what>Welsh.", "undetermined", WED),
        (
            "<who:name>Rex <do>can fly.",
            "contradicted",
            ["<not>No <who>pig <mustnot>can <do>fly.", "<who:name>Rex <do>is <what>a pig."],
        ),
        ("<not>No <who>ripe pear <do>is <what>soft.", "contradicted", RIPE),
    ],
)
def test_a_claim_about_plain_statements(checker, claim, verdict, facts):
    assert checker.ask(claim, *facts).verdict == verdict


def test_a_duty_of_some_is_not_one_of_everyone(checker):
    rule = "<who>Cyclists <must>must <do>wear <what>helmets."
    assert checker.ask("<who>Everyone <must>must <do>wear <what>helmets.", rule).verdict == "undetermined"
    assert checker.ask("<what>Helmets <must>must <do>be worn.", rule).verdict == "entailed"
