import pytest

RULES = [
    "<who>Owners <must>must <do>pay <what>invoices <limit>within 60 days.",
    "<who>Owners <may>may <do>invite <limit>up to four <what>guests.",
    "<what>Pets <mustnot>are not allowed <how>on the pontoon, <except>except guide dogs.",
    "<who>Owners <mustnot>must not <do>sublet <what>a berth <except>without written consent.",
    "<only>Only <who>wardens <may>may <do>operate <what>the crane.",
    "<who>Boats <sized>over 10 metres <must>must <do>carry <what>a raft.",
    "<who>Owners <should>should <do>cover <what>their sails.",
    '<who>A "cadet" <means>is <what>a sailor <sized>aged 12 to 17.',
    "<who>Cadets <must>must <do>wear <what>a helmet.",
]


@pytest.mark.parametrize(
    ("claim", "verdict", "cited"),
    [
        ("<who>Owners <must>must <do>pay <what>invoices <limit>within 90 days.", "entailed", "s1"),
        ("<who>Owners <must>must <do>pay <what>invoices <limit>within 45 days.", "undetermined", ""),
        ("<who>Owners <may>may <do>pay <what>invoices <limit>after three months.", "contradicted", "s1"),
        ("<who>Owners <may>may <do>pay <what>invoices.", "entailed", "s1"),
        ("<who>An owner <may>may <do>invite <limit>two <what>guests.", "entailed", "s2"),
        ("<who>An owner <may>may <do>invite <limit>six <what>guests.", "contradicted", "s2"),
        ("<who>Owners <must>must <do>invite <what>guests.", "undetermined", ""),
        ("<what>Cats <may>are allowed <how>on the pontoon.", "contradicted", "s3"),
        ("<what>Guide dogs <may>are allowed <how>on the pontoon.", "entailed", "s3"),
        ("<who>Owners <may>may <do>sublet <what>a berth <how>without consent.", "contradicted", "s4"),
        ("<who>Owners <must>need <what>consent <how>to sublet a berth.", "entailed", "s4"),
        ("<who>Owners <may>may <do>operate <what>the crane.", "contradicted", "s5"),
        ("<who>A 14-metre boat <must>must <do>carry <what>a raft.", "entailed", "s6"),
        ("<who>A 9-metre boat <must>must <do>carry <what>a raft.", "undetermined", ""),
        ("<who>Owners <must>must <do>cover <what>their sails.", "undetermined", ""),
        ("<who>A 15-year-old sailor <must>must <do>wear <what>a helmet.", "entailed", "s9 s8"),
        ("<who>A 19-year-old sailor <must>must <do>wear <what>a helmet.", "undetermined", ""),
    ],
)
def test_verdicts_on_rules(checker, claim, verdict, cited):
    answer = checker.ask(claim, *RULES)
    assert (answer.verdict, list(answer.sentences)) == (verdict, cited.split())


def test_one_conflict_does_not_prove_everything(checker):
    facts = ["<who:name>Ida <do>rows.", "<who:name>Ida <not>does not <do>row.", "<who:name>Ida <do>swims."]
    assert checker.ask("<who:name>Ida <do>dives.", *facts).verdict == "undetermined"
    assert checker.ask("<who:name>Ida <do>swims.", *facts).verdict == "entailed"
    both = checker.ask("<who:name>Ida <do>rows.", *facts)
    assert (both.verdict, both.supporting, both.opposing) == ("conflicting", ("s1",), ("s2",))


def test_facts_that_differ_in_a_word_are_unrelated(checker):
    claim = "<who>The fox <do>sees <what>the hen."
    assert checker.ask(claim, "<who>The fox <do>visits <what>the hen.").verdict == "undetermined"
    assert checker.ask(claim, "<who>The hen <do>sees <what>the fox.").verdict == "undetermined"


def test_where_the_text_does_not_say_the_nearest_sentence_is_shown(checker):
    assert checker.ask("<who>Owners <must>must <do>paint <what>the crane.", *RULES).nearest[0] == "s5"


def test_a_duty_with_a_choice_allows_each_way_and_requires_neither(checker):
    duty = "<who>Crew <must>must <do>return <alt>or destroy <what>old charts."
    assert checker.ask("<who>Crew <may>may <do>destroy <what>old charts.", duty).verdict == "entailed"
    assert checker.ask("<who>Crew <must>must <do>destroy <what>old charts.", duty).verdict == "undetermined"


def test_a_conflict_about_one_party_does_not_spread_to_other_claims_about_it(checker):
    rules = [
        "<who>Pilots <mustnot>must not <do>use <what>radar.",
        "<who>Pilots <may>may <do>use <what>radar.",
        "<who>The pilot <must>must <do>carry <what>a chart.",
    ]
    assert checker.ask("<who>The pilot <must>must <do>wear <what>gloves.", *rules).verdict == "undetermined"
    assert checker.ask("<who>Pilots <must>must <do>wear <what>gloves.", *rules).verdict == "undetermined"


def test_doing_things_in_the_other_order_breaks_a_prerequisite(checker):
    duty = "<who>Owners <must>must <do>pay <what>a deposit <how>before launching a boat."
    assert (
        checker.ask("<who>Owners <may>may <do>launch <what>a boat <how>before paying a deposit.", duty).verdict
        == "contradicted"
    )
