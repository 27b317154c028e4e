import pytest

from auditor.guidance import Guidance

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


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (
            "<who>Skippers <must>have to <do>let <what>the harbour office know of a spill <limit>within three days.",
            "entailed",
        ),
        (
            "<who>Skippers <must>have to <do>let <what>the harbour office know of a spill <limit>within an hour.",
            "undetermined",
        ),
        ("<who>A skipper <may>is free to <do>keep <what>quiet <how>about a fuel spill.", "contradicted"),
        ("<who>Divers <must>have to <do>let <what>the coastguard know of a wreck.", "undetermined"),
    ],
)
def test_a_reworded_claim_rests_on_a_link_that_can_be_rejected(checker, claim, verdict):
    rule = "<what>Fuel spills <must>shall <do>be reported <who>by skippers <how>to the harbour <limit>within 24 hours."
    answer = checker.ask(claim, rule)
    assert answer.verdict == verdict and bool(answer.links) == (verdict != "undetermined")
    assert checker.ask(claim, rule, guidance=Guidance(rejected_links=set(answer.links))).verdict == "undetermined"


@pytest.mark.parametrize(
    ("claim", "verdict", "facts"),
    [
        ("<who:name>Okafor <do>rows.", "entailed", ["<who:name>Ada Okafor <do>rows."]),
        (
            "<who:name>Okafor <do>rows.",
            "undetermined",
            ["<who:name>Ada Okafor <do>rows.", "<who:name>Obi Okafor <do>swims."],
        ),
        (
            "<who>A ferry <do>sank.",
            "entailed",
            ["<who:name>Petrel <do>is <what>a ferry.", "<who:name>Petrel <do>sank."],
        ),
        (
            "<who>Ferries <do>sink.",
            "undetermined",
            ["<who:name>Petrel <do>is <what>a ferry.", "<who:name>Petrel <do>sinks."],
        ),
        (
            "<who:name>Ida <do>is <what>a singer.",
            "entailed",
            [
                "<if>If <who>you <do>are <what>a tenor, <then><who>you <do>are <what>a singer.",
                "<who:name>Ida <do>is <what>a tenor.",
            ],
        ),
        ("<who:name>Ida <do>dives.", "contradicted", ["<who:name>Ida <not>does not <do>row <or>or <do>dive."]),
        (
            "<who:name>Ida <do>dives.",
            "contradicted",
            ["<who:name>Ida <not>does not <do>both row <and>and <do>dive.", "<who:name>Ida <do>rows."],
        ),
        ("<what>A skiff <may>may <do>be towed.", "contradicted", ["<mustnot>No <what>skiff <may>may <do>be towed."]),
    ],
)
def test_what_plain_english_takes_for_granted(checker, claim, verdict, facts):
    assert checker.ask(claim, *facts).verdict == verdict


def test_a_named_thing_is_assumed_to_be_of_the_kind_that_the_text_is_about(checker):
    facts = [
        "<who>All ferries <that>that <do>carry <what>cars <end><do>are <what>slow.",
        "<who>All ferries <that>that <do>are <what>slow <end><do>are <what>cheap.",
        "<who:name>Petrel <do>carries <what>cars.",
    ]
    answer = checker.ask("<who:name>Petrel <do>is <what>cheap.", *facts)
    assert (answer.verdict, [link.english for link in answer.links]) == ("entailed", ["“Petrel” is a case of “ferry”"])
    assert checker.ask("<who:name>Petrel <do>is <what>a ferry.", *facts).verdict == "undetermined"
    lorry = "<who:name>Petrel <do>is <what>a lorry."
    assert checker.ask("<who:name>Petrel <do>is <what>cheap.", *facts, lorry).verdict == "undetermined"


def test_what_narrows_a_detail_is_not_dropped(checker):
    rule = "<who>Owners <must>must <do>report <how>on any leak <that>that <do>lasts <limit>more than 5 hours."
    for hours, verdict in ((9, "entailed"), (2, "undetermined")):
        claim = f"<who>Owners <must>must <do>report <how>on a leak <sized>lasting {hours} hours."
        assert checker.ask(claim, rule).verdict == verdict


def test_a_conflict_that_leaves_nobody_does_not_refute_a_claim_about_somebody(checker):
    rules = ["<who>Pilots <mustnot>must not <do>use <what>radar.", "<who>Pilots <may>may <do>use <what>radar."]
    assert checker.ask("<who:some>Some pilots <do>wear <what>gloves.", *rules).verdict == "undetermined"


def test_a_claim_whose_condition_has_no_verb_is_not_entailed_for_that(checker):
    claim = "<if>If <who:name>Ida <not>does not, <then><who:name>Ida <do>sails."
    assert checker.ask(claim, *RULES).verdict == "unchecked"


def test_who_can_be_something_need_not_be_it(checker):
    facts = ["<who>Cadets <may>can <do>be <what>wardens.", "<who:name>Ida <do>is <what>a cadet."]
    assert checker.ask("<who:name>Ida <do>is <what>a warden.", *facts).verdict == "undetermined"


def test_a_saved_claim_does_not_make_the_text_be_checked_again(checker):
    first = checker.check(*RULES)
    assert checker.check(*RULES, guidance=Guidance(claims={"Cats purr.": None})) is first
    assert checker.check(*RULES[1:]) is not first
