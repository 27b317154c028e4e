from collections.abc import Callable

import pytest

from auditor.documents import Sentence
from auditor.results import Decision, Finding, Link, Meaning, ReadSentence, Report, Status


def build_report(*texts: str | tuple[str, Status], findings=(), undecided=(), name="policy.txt") -> Report:
    sentences = []
    for number, given in enumerate(texts, 1):
        text, status = (given, "checked") if isinstance(given, str) else given
        sentence = Sentence(
            f"s{number}", name, text, text, "", "", number * 2, number * 2 + 1, None, f"1.{number}", (), 0
        )
        meaning = Meaning(None if status == "unread" else f"<do>{text}", status, f"It is so that {text}")
        sentences.append(ReadSentence(sentence, meaning))
    return Report({name: "ab" * 32}, tuple(sentences), tuple(findings), True, undecided, {"nl-audit": "0.1.0"})


@pytest.fixture
def make_report() -> Callable[..., Report]:
    return build_report


@pytest.fixture
def report() -> Report:
    link = Link("same", "wear a badge", "display a pass", "judge")
    return build_report(
        "Staff must wear a badge.",
        "Staff must not display a pass.",
        "Guests may park.",
        "Guests must not park.",
        ("Welcome aboard.", "no-rule"),
        ("Heretofore whereas.", "unread"),
        ("Staff should smile, mostly.", "partial"),
        findings=[
            Finding("c-1", "conflict", ("s1", "s2"), "Required and forbidden.", "Someone is staff.", (link,), "(a)"),
            Finding(
                "c-2", "conflict", ("s3", "s4"), "Allowed and forbidden.", decision=Decision("dismissed", "old lot")
            ),
            Finding("m-1", "missing-clause", ("s7",), "There is no clause 9."),
        ],
        undecided=(("s1", "s7"),),
    )
