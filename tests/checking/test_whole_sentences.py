from dataclasses import replace

import pytest
import z3

from auditor.guidance import Guidance
from auditor.linking.language import Language
from auditor.results import Decision
from models.judge import Judgement

REWORDED = {
    "permission": [
        "<who>Passengers <mustnot>must not <do>consume <what>alcohol <how>on board.",
        "<who>Passengers <may>are welcome to <do>enjoy <what>a glass of wine <how>during the crossing.",
    ],
    "two duties": [
        "<what>Lost property <must>must <do>be destroyed <how>at the end of each voyage.",
        "<who>Stewards <must>shall <do>keep <what>all lost items <how>safe for a year after the voyage.",
    ],
    "facts": [
        "<who>The harbour office <do>is <what>open every day of the week.",
        "<who>The harbour office <do>stays <what>shut <how>on Sundays.",
    ],
}


@pytest.mark.parametrize("name", REWORDED)
def test_a_reworded_conflict_is_a_z3_result_over_a_link_that_the_user_decides(checker, name):
    (finding,) = checker.findings(*REWORDED[name])
    assert (finding.kind, finding.certainty) == ("conflict", "probable")
    solver = z3.Solver()
    solver.from_string(finding.smtlib)
    assert solver.check() == z3.unsat
    assert checker.findings(*REWORDED[name], guidance=Guidance(rejected_links=set(finding.links))) == ()
    (accepted,) = checker.findings(*REWORDED[name], guidance=Guidance(accepted_links=set(finding.links)))
    assert (accepted.id, accepted.certainty) == (finding.id, "proved")


@pytest.mark.parametrize(
    "readings",
    [
        ["<who>Crew <may>may <do>wear <what>hats.", "<who>Sailors <neednot>need not <do>cover <what>their heads."],
        [
            "<what>Logs <must>must <do>be filed <limit>within 10 days.",
            "<who>The mate <must>shall <do>hand in <what>the logbook <limit>within 5 days.",
        ],
        [
            "<who>Boats <sized>over 12 metres <must>must <do>carry <what>a raft.",
            "<who>Vessels <sized>under 9 metres <neednot>need not <do>have <what>a lifeboat.",
        ],
    ],
)
def test_the_judge_alone_cannot_make_a_conflict(checker, monkeypatch, readings):
    monkeypatch.setattr(Language, "judge", lambda _, pairs: [Judgement(0, 0, 1)] * len(pairs))
    assert checker.findings(*readings) == ()


def test_the_judge_alone_cannot_turn_a_permission_into_a_duty(checker, monkeypatch):
    monkeypatch.setattr(Language, "judge", lambda _, pairs: [Judgement(1, 0, 0)] * len(pairs))
    answer = checker.ask("<who>Sailors <must>must <do>wear <what>caps.", "<who>Crew <may>may <do>put on <what>hats.")
    assert answer.verdict == "undetermined"


@pytest.mark.parametrize(
    ("headings", "count"), [(("Day tickets", "Season tickets"), 0), (("Bicycles", "Other rules"), 1)]
)
def test_headings_scope_the_rules_for_you(checker, premise_of, headings, count):
    readings = ["<who>You <may>may <do>bring <what>a bicycle.", "<who>You <mustnot>must not <do>bring <what>a bicycle."]
    premises = [premise_of(reading, number) for number, reading in enumerate(readings, 1)]
    headed = [
        replace(premise, sentence=replace(premise.sentence, headings=(heading,)))
        for premise, heading in zip(premises, headings, strict=True)
    ]
    assert len(checker.service.check(headed, Guidance(), frozenset())[0]) == count


def test_a_dismissed_finding_does_not_hide_another_on_its_sentence(checker):
    readings = [*REWORDED["permission"], "<who>Passengers <may>may <do>consume <what>alcohol <how>on board."]
    (first,) = [finding for finding in checker.findings(*readings) if finding.kind == "conflict"]
    after = checker.findings(*readings, guidance=Guidance(decisions={first.id: Decision("dismissed")}))
    assert {finding.sentences for finding in after if finding.kind == "conflict"} == {("s1", "s3"), ("s1", "s2")}
