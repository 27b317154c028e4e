import numpy as np
import pytest

from models.retrieval import Embedder
from models.store import Store

RULES = [
    "Tenants must not keep pets anywhere in the building or its grounds.",
    "Rent is due monthly.",
    "Staff may work from home on Fridays.",
]


@pytest.fixture(scope="module")
def embedder() -> Embedder:
    return Embedder(Store().embedder(), threads=1)


def test_a_paraphrase_is_nearest_to_its_rule(embedder: Embedder) -> None:
    queries = embedder.embed(["remote work is allowed", "a resident has a dog", "paying the landlord every month"])
    assert (queries @ embedder.embed(RULES).T).argmax(axis=1).tolist() == [2, 0, 1]


def test_rows_have_unit_length_even_for_empty_and_overlong_text(embedder: Embedder) -> None:
    vectors = embedder.embed([*RULES, "", "rent " * 900])
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_padding_does_not_change_a_vector(embedder: Embedder) -> None:
    np.testing.assert_allclose(embedder.embed(RULES)[1], embedder.embed([RULES[1]])[0], atol=1e-5)


def test_no_texts_give_no_rows(embedder: Embedder) -> None:
    assert embedder.embed([]).shape == (0, 384)
