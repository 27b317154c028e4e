import pytest

from models.errors import ModelError
from models.training import pairs as corpus

DOCUMENT = """# Ferry rules
## Decks
= "Pets" means dogs and cats.
Pets must stay on the car deck.
+ A dog has to stay on the car deck.
! [Lounge] Cats are welcome in the lounge.
Smoking is allowed on the open deck.
? Smoking is allowed in the lounge.
"""


def written(folder, monkeypatch, text):
    (folder / "ferry.txt").write_text(text, encoding="utf-8")
    monkeypatch.setattr(corpus, "PAIRS", folder)
    return corpus.pairs() + corpus.pairs(held_out=True)


def test_a_marked_line_is_paired_with_the_sentence_above_and_its_context(tmp_path, monkeypatch):
    by_mark = {pair.mark: pair for pair in written(tmp_path, monkeypatch, DOCUMENT)}
    assert by_mark["+"][:3] == (
        '"Pets" means dogs and cats. [Decks] Pets must stay on the car deck.',
        "A dog has to stay on the car deck.",
        "entailment",
    )
    assert by_mark["?"].first == "[Decks] Smoking is allowed on the open deck."
    assert by_mark["!"].label == "contradiction" and by_mark["!"].first.startswith('"Pets" means')
    assert "[Lounge] Cats are welcome in the lounge." in by_mark["!"].first + by_mark["!"].second


@pytest.mark.parametrize("text", ["+ A claim.", "A rule.\n= A definition.\n- A claim.", "A rule.\n\nAnother."])
def test_a_line_with_no_sentence_is_refused(tmp_path, monkeypatch, text):
    with pytest.raises(ModelError, match=r"ferry.txt:\d"):
        written(tmp_path, monkeypatch, text)


def test_the_corpus_loads_the_same_every_time_and_holds_out_whole_documents():
    taught, held_out = corpus.pairs(), corpus.pairs(held_out=True)
    assert taught == corpus.pairs() and len(taught) > 20_000 and len(held_out) > 1_000
    assert {pair[:2] for pair in taught}.isdisjoint(pair[:2] for pair in held_out)
