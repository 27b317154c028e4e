import pytest
import z3

from auditor.guidance import Guidance
from auditor.results import Link
from auditor.solving.solver import Outcome, Prover

BAN = "4.1 <who>Crew <mustnot>must not <do>use <what>the tender."
CONFLICTS = {
    "permission": [BAN, "<who>Crew <may>may <do>use <what>the tender <how>on Sundays."],
    "passive": [BAN, "<what>The tender <must>must <do>be used <who>by crew."],
    "exemption": ["<who>Crew <must>must <do>wear <what>boots.", "<who>Crew <neednot>need not <do>wear <what>boots."],
    "subclass": [BAN, "<who>Deckhands <may>may <do>use <what>the tender.", "<who>Deckhands <do>are <what>crew."],
    "defined thing": [
        "<who>Crew <mustnot>must not <do>enter <what>the red zone.",
        "<who>Crew <may>may <do>enter <what>the bilge.",
        '<who>"Red zone" <means>means <what>the bilge <also>and the mast.',
    ],
    "units": [
        "<what>Logs <must>must <do>be filed <limit>within 10 days of docking.",
        "<what>Logs <mustnot>must not <do>be filed <limit>earlier than two weeks after docking.",
    ],
    "cap": [
        "<who>The mooring fee <mustnot>must not <limit>exceed $50.",
        "<who>Owners <must>must <do>pay <what>a mooring fee <limit>of $80.",
    ],
    "thresholds": [
        "<who>Boats <sized>over 10 metres <must>must <do>carry <what>a raft.",
        "<who>Boats <sized>under 12 metres <neednot>need not <do>carry <what>a raft.",
    ],
    "only": [
        "<only>Only <who>the captain <may>may <do>fire <what>flares.",
        "<who>Cooks <may>may <do>fire <what>flares.",
    ],
    "opposites": [
        "<what>Charts <must>must <do>be kept <limit>for at least two years.",
        "<what>Charts <must>must <do>be destroyed <limit>within six months.",
    ],
    "prerequisite": [
        "<who>Owners <must>must <do>obtain <what>approval <how>before painting a hull.",
        "<who>Owners <may>may <do>paint <what>a hull <how>without approval.",
    ],
    "paraphrase": [
        "<who>Guests <mustnot>must not <do>bring <what>flowers <how>on board.",
        "<who>Guests <may>may <do>bring <what>a bouquet <how>on board.",
    ],
    "dates": ["<who>The season <do>begins <how>on 3 April.", "<who>The season <do>begins <how>on 9 April."],
    "grouped apart": [
        "<who>Crew <must>must <do>log <what>fuel taken on in port.",
        "<who>Crew <mustnot>must not <do>log <what>fuel <whom><do>taken on <how>in port.",
    ],
    "chain of facts": [
        "<who>All skiffs <do>are <what>boats.",
        "<who>All boats <do>float.",
        "<who:some>Some skiffs <not>do not <do>float.",
    ],
}
HARMONIES = {
    "parties": [BAN, "<who>Guests <may>may <do>use <what>the tender."],
    "swapped parties": [
        "<who>The Owner <must>must <do>pay <what>the Skipper.",
        "<who>The Skipper <neednot>need not <do>pay <what>the Owner.",
    ],
    "optional": ["<who>Crew <may>may <do>wear <what>hats.", "<who>Crew <neednot>need not <do>wear <what>hats."],
    "despite": [BAN, "<despite>Notwithstanding clause 4.1, <who>crew <may>may <do>use <what>the tender <how>in port."],
    "subject to": [
        "<yields>Subject to clause 7, <who>crew <mustnot>must not <do>use <what>the tender.",
        "7.2 <who>Crew <may>may <do>use <what>the tender <how>in port.",
    ],
    "however": [BAN, "<aside>However, <who>crew <may>may <do>use <what>the tender <how>in port."],
    "unless": [
        "<who>Crew <mustnot>must not <do>swim <unless>unless <who>the engine <do>is <what>off.",
        "<who>Crew <may>may <do>swim <if>if <who>the engine <do>is <what>off.",
    ],
    "waiver": [
        BAN,
        "<who>Senior crew <may>may <do>use <what>the tender.",
        "<who>Clause 4.1 <not>does not <do>apply <how>to senior crew.",
    ],
    "nested bounds": [
        "<what>Logs <must>must <do>be filed <limit>within 10 days.",
        "<what>Logs <must>must <do>be filed <limit>within 5 days.",
    ],
    "working days": [
        "<what>Logs <must>must <do>be filed <limit>within 10 working days.",
        "<what>Logs <mustnot>must not <do>be filed <limit>earlier than 12 days after docking.",
    ],
    "disjoint thresholds": [
        "<who>Boats <sized>over 12 metres <must>must <do>carry <what>a raft.",
        "<who>Boats <sized>of 12 metres or less <neednot>need not <do>carry <what>a raft.",
    ],
    "pronoun": [
        "<who>Guests <may>may <do>use <what>the tender.",
        "<who>Crew <must>must <do>wear <what>boots.",
        "<who>They <mustnot>must not <do>use <what>the tender.",
    ],
    "unless a clause applies": [
        "<who>Crew <mustnot>must not <do>fish <unless>unless <who>clause 7.2 <do>applies.",
        "7.2 <who>Crew <may>may <do>fish <how>in port.",
    ],
    "lettered things": [
        "<what>Tank A <must>must <do>be kept <limit>below 4 metres.",
        "<what>Tank B <must>must <do>be kept <limit>above 6 metres.",
    ],
    "an exception stated elsewhere": [
        "<who>Crew <mustnot>must not <do>use <what>the tender, <aside>apart from the exception below.",
        "<who>Crew <may>may <do>use <what>the tender <how>in port.",
    ],
    "modifier": ["<who>Crew <mustnot>must not <do>bring <what>dogs.", "<who>Crew <may>may <do>bring <what>dog food."],
    "narrow ban with a choice": [
        "<who>Crew <may>may <do>send <what>logs.",
        "<who>Crew <mustnot>must not <do>send <what>logs <how>by fax or radio.",
    ],
    "narrow ban": ["<who>Crew <may>may <do>fish.", "<who>Crew <mustnot>must not <do>fish <how>in the harbour."],
}


def conflicts(findings):
    return [finding for finding in findings if finding.kind == "conflict"]


@pytest.mark.parametrize("name", CONFLICTS)
def test_a_conflict_is_found_once_with_its_sentences_and_a_script_that_z3_refutes(checker, name):
    (finding,) = conflicts(checker.findings(*CONFLICTS[name], "<who>Guests <must>must <do>sign <what>the waiver."))
    assert sorted(finding.sentences) == [f"s{number + 1}" for number in range(len(CONFLICTS[name]))]
    solver = z3.Solver()
    solver.from_string(finding.smtlib)
    assert solver.check() == z3.unsat


@pytest.mark.parametrize("name", HARMONIES)
def test_what_only_looks_like_a_conflict_is_not_one(checker, name):
    assert conflicts(checker.findings(*HARMONIES[name])) == []


@pytest.mark.parametrize(
    ("kind", "second"),
    [
        ("precedence", "<how>In an emergency, <who>crew <may>may <do>use <what>the tender."),
        ("redundant", "<who>Junior crew <mustnot>must not <do>use <what>the tender."),
        ("missing-clause", "<who>Guests <must>must <do>follow <what>clause 9.3."),
    ],
)
def test_lower_kinds(checker, kind, second):
    assert [finding.kind for finding in checker.findings(BAN, second)] == [kind]


def test_a_link_can_be_accepted_or_rejected(checker):
    (finding,) = checker.findings(*CONFLICTS["paraphrase"])
    assert finding.certainty == "probable"
    assert checker.findings(*CONFLICTS["paraphrase"], guidance=Guidance(rejected_links=set(finding.links))) == ()
    (accepted,) = checker.findings(*CONFLICTS["paraphrase"], guidance=Guidance(accepted_links=set(finding.links)))
    assert (accepted.id, accepted.certainty) == (finding.id, "proved")


def test_a_link_of_the_users_own_finds_a_conflict(checker):
    guidance = Guidance(accepted_links={Link("narrower", "guests", "crew")})
    assert len(checker.findings(*HARMONIES["parties"], guidance=guidance)) == 1


def test_rules_that_nobody_falls_under_are_satisfiable_and_bare_ones_are_not(checker):
    assert checker.check(*CONFLICTS["exemption"])[1] is True
    assert checker.check("<must><do>Lock <what>the hatch.", "<mustnot>Never <do>lock <what>the hatch.")[1] is False


def test_a_solver_that_gives_up_is_not_read_as_satisfiable(checker, monkeypatch):
    monkeypatch.setattr(Prover, "check", lambda *_, **__: Outcome("unknown"))
    findings, satisfiable, undecided = checker.check("<who:name>Zed <do>rows.", "<who:name>Zed <not>does not <do>row.")
    assert (findings, satisfiable) == ((), None)
    assert ("s1", "s2") in undecided
    assert checker.ask("<who:name>Yan <do>rows.", "<who:name>Yan <do>rows.").verdict == "unchecked"


def test_a_definition_in_the_middle_of_a_chain_is_noticed_when_it_comes_and_goes(checker):
    others = [
        BAN,
        "<who>Riggers <may>may <do>use <what>the tender.",
        "<who>Riggers <do>are <what>topmen.",
        "<who>Deckhands <do>are <what>crew.",
    ]
    middle = "<who>Topmen <do>are <what>deckhands."
    assert [len(checker.findings(*readings)) for readings in (others, [*others, middle], others)] == [0, 1, 0]


def test_a_party_that_is_all_in_brackets_is_compared_like_any_other(checker):
    assert len(checker.findings(BAN, "<who>(deck crew) <may>may <do>use <what>the tender.")) == 1
    assert checker.findings(BAN, "<who>(passengers) <may>may <do>use <what>the tender.") == ()
