import pytest

from auditor.solving.solver import Prover
from grammars.logic.parser import parse_formula
from grammars.logic.tree import Xor
from models.training.examples import CORPUS


@pytest.mark.parametrize(
    ("reading", "formula"),
    [
        ("<not>No <who>reptiles <do>have <what>fur.", "¬∃x ∃y (reptile(x) ∧ fur(y) ∧ have(x, y))"),
        ("<deny>Not <who>all birds <do>can fly.", "∃x (bird(x) ∧ ¬fly(x))"),
        ("<who:some>Some birds <not>cannot <do>swim.", "∃x (bird(x) ∧ ¬swim(x))"),
        ("<who>Tall, quiet people <do>are <what>kind.", "∀x (tall(x) ∧ quiet(x) → kind(x))"),
        ("<who:name>Mia <do>is <either>either <what>a nurse <alt>or a pilot.", "nurse(mia) ⊕ pilot(mia)"),
        ("<who:name>Mia <do>is <not>neither <what>a nurse <alt>nor a pilot.", "¬nurse(mia) ∧ ¬pilot(mia)"),
        ("<not>Neither <who:name>Bea <alt>nor Carl <do>sings.", "¬sing(bea) ∧ ¬sing(carl)"),
        ("<what:name>Dune <do>was written <who:name>by Frank.", "write(frank, dune)"),
        ("<who>Every child <do>likes <what>some toy.", "∀x (child(x) → ∃y (toy(y) ∧ like(x, y)))"),
        (
            "<if>If <who>a farmer <do>owns <what>a donkey, <then><who>he <do>feeds <what>it.",
            "∀x ∀y (farmer(x) ∧ donkey(y) ∧ own(x, y) → feed(x, y))",
        ),
        (
            "<if>If <who>someone <do>feeds <what>the goat <then>then <who>the goat <do>follows <what>them.",
            "∀x (feed(x, goat) → follow(goat, x))",
        ),
        ("<if>If <who>everyone <do>sings <then>then <who:name>Ada <do>dances.", "(∀x sing(x)) → dance(ada)"),
        ("<who:name>Ada <do>sings <only>only <if>if <who>she <do>is <what>glad.", "sing(ada) → glad(ada)"),
        ("<who:name>Ada <do>sings <unless>unless <who>she <do>is <what>ill.", "sing(ada) ∨ ill(ada)"),
        ("<only>Only <who>cats <do>purr.", "∀x (purr(x) → cat(x))"),
        (
            "<who>A number <do>is <what>even <iff>if and only if <who>it <do>is <not>not <what>odd.",
            "∀x (number(x) → (even(x) ⊕ odd(x)))",
        ),
        ("<formula>∀x (p(x) → size(x) < 3)", "∀x (p(x) → size(x) < 3)"),
    ],
)
def test_plain_statements_are_classical(meaning_of, reading, formula):
    assert Prover({0: Xor(meaning_of(reading).formula, parse_formula(formula))}).check().status == "unsat"


@pytest.mark.parametrize(
    ("reading", "status", "set_aside"),
    [
        ("<aside>However, <who>crew <must>must <do>rest.", "checked", ()),
        ("<who>Crew <must>must <do>rest, <aside>because fatigue kills.", "partial", ("because fatigue kills",)),
        ("<who>Crew <must>must <aside>not <do>rest.", "partial", ("not",)),
        ("<who>Crew <may>may <do>rest <how>only at night.", "partial", ("only at night",)),
        ("<who>Crew <may>may <do>rest <how>unless on watch.", "partial", ("unless on watch",)),
        ("<who>Crew <must>must not <do>rest.", "unread", ()),
        ("<skip>Welcome aboard.", "no-rule", ()),
    ],
)
def test_a_lost_word_never_passes_as_checked(meaning_of, reading, status, set_aside):
    meaning = meaning_of(reading).meaning
    assert (meaning.status, meaning.set_aside) == (status, set_aside)


def test_lists_share_the_rest_of_their_clause(meaning_of):
    made = meaning_of("<who>You <mustnot>must not <do>copy <alt>or sell <what>maps <alt>or charts.")
    assert [rule.act.text for rule in made.binding] == ["copy maps", "copy charts", "sell maps", "sell charts"]


def test_every_reading_of_the_corpus_has_a_meaning(meaning_of):
    lines = [line for path in CORPUS.glob("*.txt") for line in path.read_text(encoding="utf-8").splitlines()]
    assert sum(meaning_of(line).meaning.status == "unread" for line in lines) < len(lines) / 500
