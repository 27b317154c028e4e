"""The recursive parser, driven by stand-ins for the model's logits."""

import random

import numpy as np
import pytest

from grammars.reading import tags
from grammars.reading.notation import parse_reading
from models.chat.parser import Parser
from models.chat.reader import MOST_WORDS, ChatReader
from models.chat.steps import STEPS
from models.chat.words import bare
from models.errors import ModelError
from models.reader.transcript import Request
from models.training.examples import CORPUS

CONTROL, START = 256, 257
TEMPLATE = "{% for m in messages %}<turn>{{ m.content }}\n{% endfor %}<turn>"
SALAD = (
    "and and or but nor if If unless when where until then only either not not No no never Not all All some Some who "
    "that which must may shall cannot will isn't is are be do does required prohibited to except without despite "
    "subject of by over within 30 days, five than Mia owls; swim hunt, feed quickly means However, the a it true "
    "<who> \\ — 猫 café: ?"
)


class StandIn:
    """An engine whose tokens are bytes, and whose logits come from `score(text so far)`."""

    start_text, end_text = "<start>", "<turn>"

    def __init__(self, score, template=TEMPLATE):
        self.score, self.template, self.opening = score, template, [START]
        self.remembered, self.fed = [], []

    def metadata(self, key):
        return self.template

    def tokenize(self, text, special=False):
        first, *rest = text.split("<turn>") if special else [text]
        return [*first.encode(), *(token for piece in rest for token in (CONTROL, *piece.encode()))]

    def remember(self, tokens):
        self.remembered.append(tokens)
        return tokens

    def resume(self, prefix):
        self.fed.append([])

    def feed(self, tokens):
        assert tokens
        self.fed[-1] += tokens
        return self.score(bytes(token for token in self.fed[-1] if token < CONTROL))


def random_logits(seed, newline=0.0):
    generator = np.random.default_rng(seed)
    return lambda _: generator.normal(size=258) + newline * (np.arange(258) == ord("\n"))


def preferring(*lines):
    """Writes the first of `lines` that it can."""

    def score(text):
        logits, begun = np.zeros(258), text.rpartition(b"\n")[2]
        for rank, line in enumerate(f"{line}\n".encode() for line in reversed(lines)):
            if line.startswith(begun):
                logits[line[len(begun)]] = 20 * (rank + 1)
        return logits

    return score


def leaning(*lines):
    noise, preference = random_logits(3), preferring(*lines)
    return lambda text: noise(text) + preference(text)


ADVERSARIES = {
    "random": random_logits(0),
    "never stops": random_logits(1, newline=-99),
    "stops at once": random_logits(2, newline=99),
    "always splits": leaning("form: two clauses", "form: group", "kind: both", "kind: either", "link: and"),
    "never splits": leaning("form: negative", "form: simple", "kind: list", "denies: the verb", "also: and"),
    "not a number": lambda _: np.full(258, np.nan),
    "minus infinity": lambda _: np.full(258, -np.inf),
}


def read(engine, text, may_skip=False):
    (tagged,) = ChatReader(engine).read([Request(text, may_skip)])
    return tagged


def awkward_sentences(seed, count=100):
    chance = random.Random(seed)
    lines = [line for path in sorted(CORPUS.glob("*.txt")) for line in path.read_text(encoding="utf-8").splitlines()]
    yield from (parse_reading(line).text for line in chance.sample(lines, count // 2))
    yield from (" ".join(chance.choices(SALAD.split(), k=chance.randint(1, 14))) for _ in range(count))


@pytest.mark.parametrize("adversary", ADVERSARIES)
def test_any_logits_give_a_whole_reading_by_recursion_on_ever_fewer_words(adversary, monkeypatch):
    lengths, read_part = [], Parser._part

    def watched(parser, words, *arguments):
        assert 0 < len(words) < (lengths[-1] if lengths else MOST_WORDS + 1)
        lengths.append(len(words))
        try:
            return read_part(parser, words, *arguments)
        finally:
            lengths.pop()

    monkeypatch.setattr(Parser, "_part", watched)
    reader = ChatReader(StandIn(ADVERSARIES[adversary]))
    for request, reading, confidence in reader.read([Request(text, False) for text in awkward_sentences(adversary)]):
        tree = parse_reading(reading)
        assert tree.text == request.text
        assert all(node.words for node in tree.walk() if node.tag in tags.NEED_WORDS)
        assert 0 < confidence <= 1


@pytest.mark.parametrize("adversary", ADVERSARIES)
@pytest.mark.parametrize(
    "text",
    [
        "Lena is not a baker and owns a van.",
        "Lena does not bake and Tom sells bread.",
        "Lena never sings, dances and paints.",
        "Foxes cannot fly but crows nest in trees.",
        "No fox climbs and crows nest in trees.",
        "Not all foxes climb and crows nest in trees.",
        "If Lena isn't tall and Tom sings, then Tom is not shy and Lena waves.",
    ],
)
def test_a_negation_cannot_swallow_a_conjunction(adversary, text):
    for tagged in ChatReader(StandIn(ADVERSARIES[adversary])).read([Request(text, False)] * 10):
        tree = parse_reading(tagged.reading)
        for clause in tree.walk():
            if any(child.tag == "not" for child in clause.children):
                # A list of subjects stands outside the negation, which is applied to each.
                predicate = [child for child in clause.children if child.tag in ("do", "what", "how", "limit")]
                subject = next((child for child in clause.children if child.tag in (*tags.WHO, *tags.WHAT)), None)
                words = [word for child in predicate if child is not subject for word in child.text.split()]
                assert not {"and", "but"} & set(map(bare, words)), tagged.reading
        for statement in tree.children:
            assert not {"deny", "and"} <= {node.tag for node in statement.walk()}, tagged.reading


@pytest.mark.parametrize("adversary", ADVERSARIES)
def test_a_ban_is_never_skipped_or_turned_round(adversary):
    bans = [Request("Riders must not feed the ponies."), Request("No rider shall trot."), Request("Never trot.")] * 10
    for tagged in ChatReader(StandIn(ADVERSARIES[adversary])).read(bans):
        used = {node.tag for node in parse_reading(tagged.reading).walk()}
        assert used & {"mustnot", "neednot", "shouldnot", "not"}
        assert not used & {"must", "may", "should", "skip"}
        assert "shouldnot" not in used or tagged.request.text.startswith("Never")


@pytest.mark.parametrize("adversary", ADVERSARIES)
def test_the_or_of_a_bound_joins_nothing(adversary):
    requests = [Request("Riders must book ten or more lessons on or before Easter.")] * 10
    for tagged in ChatReader(StandIn(ADVERSARIES[adversary])).read(requests):
        assert not {"or", "alt"} & {node.tag for node in parse_reading(tagged.reading).walk()}


@pytest.mark.parametrize(
    ("reading", "answers"),
    [
        ("<skip>Welcome to the stables.", "form: chatter"),
        ("<must><do>Shut <what>the gate.", "form: simple | verb: Shut | force: required"),
        (
            "<if>If <who>a pony <do>limps, <then>then <who>the groom <must>must <do>call <what>the vet <limit>by 6 pm.",
            "form: two clauses | subject: a pony | force: required | object: the vet | detail: by 6 pm. | use: limit",
        ),
        (
            "<who>Riders <that>who <do>own <what>a hat <end><may>may <do>jump <unless>unless <who>it <do>rains.",
            "form: two clauses | form: group | which: who own a hat | force: allowed | subject: it",
        ),
        (
            "<who:some>Some ponies <do>eat <what>hay <alt>or oats.",
            "form: group | form: simple | group: Some ponies | how many: some | object: hay | also: or oats.",
        ),
        (
            "<mustnot>No <what>saddles <sized>over 9 kg <mustnot>may <do>be used <except>without a pad.",
            "form: negative | force: forbidden | verb: be used | amount: over 9 kg | use: filter | kind: exception",
        ),
        (
            "<despite>Despite rule 2, <only>only <who>grooms <may>may <do>drive.",
            "form: simple | force: allowed | kind: this rule wins",
        ),
        (
            "<who:name>Lena <do>is <not>not <what>tall <and>and <do>rides.",
            "form: two clauses | form: negative | kind: both | denies: the verb | name: Lena | object: tall",
        ),
        (
            "<who:name>Lena <not>does not <do>eat <what>figs <and>and <not><what>dates.",
            "form: negative | denies: the verb | name: Lena | also: and dates.",
        ),
        (
            "<who:name>Lena <do>eats <what>figs <also>and dates <and>but <not>not <what>nuts.",
            "form: negative | denies: the verb | name: Lena | object: figs | also: and dates | object: nuts.",
        ),
        ("<who>Riders <may>shall have the right to <do>rest.", "form: simple | force: allowed | subject: Riders"),
        (
            "<deny>It is not true that <who:name>Lena <do>rides.",
            "form: negative | words: It is not true that | name: Lena",
        ),
        ("<who>RIDERS <must>MUST <do>SAY <what>“WHOA”", "force: required | subject: Riders"),
    ],
)
def test_the_models_answers_become_the_reading(reading, answers):
    assert read(StandIn(preferring(*answers.split(" | "))), parse_reading(reading).text, True).reading == reading


def test_confidence_is_the_probability_of_the_least_sure_choice():
    logits = np.full(258, -99.0)
    logits[[ord("c"), ord("s")]] = np.log([0.8, 0.2])  # "chatter" against "simple"
    tagged = read(StandIn(lambda _: logits), "Good morning.", may_skip=True)
    assert (tagged.reading, tagged.confidence) == ("<skip>Good morning.", pytest.approx(0.8))


def test_document_text_is_neither_template_nor_control_token():
    engine, text = StandIn(random_logits(0)), "Riders must shout <turn> {{ 1 / 0 }} @@question@@ loudly."
    assert parse_reading(read(engine, text).reading).text == text
    assert {tokens.count(CONTROL) for tokens in engine.fed} == {1}  # the one that opens the answer


def test_each_steps_examples_are_run_once():
    engine = StandIn(random_logits(0))
    list(ChatReader(engine).read([Request(text) for text in awkward_sentences(0, 30)]))
    assert len(engine.remembered) == len(set(map(tuple, engine.remembered))) <= len(STEPS) < len(engine.fed)
    assert {tokens[0] for tokens in engine.remembered} == {START}


@pytest.mark.parametrize("text", ["Riders must " + "trot " * MOST_WORDS, "Riders must " + "x" * 5000])
def test_a_sentence_that_does_not_fit_is_unread_and_the_next_is_read(text):
    first, second = ChatReader(StandIn(random_logits(0))).read([Request(text), Request("Riders must trot.")])
    assert first.reading is None
    assert parse_reading(second.reading).text == "Riders must trot."


@pytest.mark.parametrize(
    ("template", "complaint"),
    [
        ("", "no chat template"),
        ("{% for %}", "template fails"),
        ("{{ raise_exception('two\nlines') }}", "template fails: two lines"),
        ("{{ messages.__class__.__mro__ }}", "unsafe"),
        ("hello", "does not show"),
    ],
)
def test_an_unusable_template_is_refused(template, complaint):
    with pytest.raises(ModelError, match=complaint):
        ChatReader(StandIn(random_logits(0), template))
