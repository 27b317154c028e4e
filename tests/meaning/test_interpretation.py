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
        ("<who:name>Neither Bea <alt>nor Carl <do>sings.", "¬sing(bea) ∧ ¬sing(carl)"),
        ("<not><who>No one <that>who <do>sings <end><do>is <what>shy.", "∀x (sing(x) → ¬shy(x))"),
        ("<who>Individual accounts <do>expire.", '∀x ("individual account"(x) → expire(x))'),
        ("<if>If <who:name>plan A <do>fails, <then><who:name>plan B <do>starts.", 'fail("plan A") → start("plan b")'),
        ("<who:name>Ada <do>votes <how>in person.", '"vote in person"(ada)'),
        (
            "<if>If <who:name>Ada <do>owns <what>a pet, <like>such as a cat, <then><who>she <do>smiles.",
            "(∃x ((pet(x) ∨ cat(x)) ∧ own(ada, x))) → smile(ada)",
        ),
        ("<who>Nothing wet <do>burns.", "∀x (wet(x) → ¬burn(x))"),
        ("<not>No <who>dog <do>purrs <or>or <do>moos.", "∀x (dog(x) → ¬purr(x) ∧ ¬moo(x))"),
        ("<who:name>Ada <do>lives <how>in Peru.", '"live in"(ada, peru)'),
        ("<who:name>Lima <do>is <what>located in Peru.", "in(lima, peru)"),
        ("<who:name>Ada <do>is <what>taller than Bea.", '"tall than"(ada, bea)'),
        ("<who>Cars <do>are <what>with a roof.", "∀x (car(x) → ∃y (roof(y) ∧ have(x, y)))"),
        ("<who:name>Ada <do>owns <limit>at least one <what>van.", "∃x (van(x) ∧ own(ada, x))"),
        ("<who:name>Ada <do>feeds <only>only <what>cats <alt>or dogs.", "∀x (feed(ada, x) → cat(x) ∨ dog(x))"),
        ("<if>If <who>A <do>meets <what>B, <then><who>B <do>meets <what>A.", "∀x ∀y (meet(x, y) → meet(y, x))"),
        (
            "<if>If <who>one town <do>faces <what>another, <then><who>the second <do>faces <what>the first.",
            "∀x ∀y (town(x) ∧ face(x, y) → face(y, x))",
        ),
        (
            "<if>If <who>a book <do>sells, <then><who>the author of that book <do>smiles.",
            '∀x ∀y (book(x) ∧ sell(x) ∧ "author of"(y, x) → smile(y))',
        ),
        (
            "<if>If <who:name>Ada <do>owns <what>a van, <then><who>she <do>likes <what>the road.",
            "(∃x (van(x) ∧ own(ada, x))) → like(ada, road)",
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
        ("<who>No one <may>may <do>smoke.", "checked", ()),
        ("<if>When loading, <then><who>crew <must>must <do>rest.", "partial", ("When loading",)),
        ("<what>Rest: <who>Crew <must>must <do>sleep.", "partial", ("Rest",)),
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


@pytest.mark.parametrize(
    ("reading", "english"),
    [
        ("<who>Lifts <might>may <not>not <do>be <what>ready.", "Lifts might not be ready."),
        ("<who>We <not>do not <how>routinely <do>read <what>mail.", "We do not routinely read mail."),
        ("<how>In winter, <who>you <must>shall <do>grit <what>paths.", "In winter, you must grit paths."),
        ("<who>Crew <may>are entitled to <what>a bunk.", "Crew may have a bunk."),
        ("<who>You <do>own <what>the code <whom><who>you <do>write.", "You own the code (that you write)."),
        ("<who>Forms <whom><do>signed <who>by Ann <end><do>count.", "Forms (signed by Ann) count."),
        ("<who>The Chair <alt>or a deputy <must>must <do>sign.", "The Chair or a deputy must sign."),
        ("<who>Lifts <do>are <might>often <what>slow.", "Lifts might be slow."),
        ("<who>Repairs <do>take <limit>about 2 weeks.", "Repairs take about 2 weeks."),
        ("<who>Guests <may>are <mustnot>not forbidden to <do>bring <what>dogs.", "Guests may bring dogs."),
        ("<who>Staff <mustnot>aren't barred from <do>taking <what>tips.", "Staff may take tips."),
        ("<who>Crew <mustnot>shall not <do>be precluded <how>from selling maps.", "Crew may sell maps."),
        ("<mustnot>No <who>member <mustnot>shall <do>be barred <how>from voting.", "Member may vote."),
        ("<who>Guests <mustnot>are forbidden to <do>bring <what>dogs.", "Guests must not bring dogs."),
        ("<what>Exits <mustnot>must not <do>be barred <how>from inside.", "Exits must not be barred from inside."),
        ("<who>We <do>do <not>not <do>sell <what>maps.", "We do not sell maps."),
        ("<who>Nobody <do>smokes.", "Nobody smokes."),
        ("<who>Crew <must>must <do>drill <limit>annually.", "Crew must drill annually [exactly 1 year apart]."),
    ],
)
def test_a_reading_is_put_back_into_english(meaning_of, reading, english):
    assert meaning_of(reading).meaning.english == english
