from pathlib import Path

import numpy as np
import pytest

from models.errors import ModelError
from models.judge import Judge
from models.store import Store

# From transformers on PyTorch. The undecided pairs show any drift, and the last reaches the logarithmic positions.
REFERENCE = {
    (
        "Staff shares secret information with outsiders.",
        "An employee discloses confidential information to a third party.",
    ): (0.9994, 0.0005, 0.0002),
    ("The tenant works from home.", "The tenant works remotely on fridays."): (0.536, 0.4633, 0.0007),
    ("A visitor uses a personal laptop.", "A visitor books a business class flight."): (0.0002, 0.9996, 0.0001),
    ("A visitor submits receipts for every expense claimed during the trip.", "Staff provides proof of purchase."): (
        0.4826,
        0.5134,
        0.004,
    ),
    ("Staff provides proof of purchase.", "Staff submits receipts for every expense claimed during the trip."): (
        0.0012,
        0.998,
        0.0008,
    ),
    (
        "An employee submits receipts for every expense claimed during the trip.",
        "An employee provides proof of purchase.",
    ): (0.3977, 0.6014, 0.0008),
    ("The tenant pays the rent on time and keeps the garden tidy. " * 14, "The tenant pays the rent."): (
        0.012,
        0.9861,
        0.002,
    ),
}


@pytest.fixture(scope="module")
def judge() -> Judge:
    return Judge(Store().judge(), threads=1)


def test_probabilities_match_the_original_model(judge: Judge) -> None:
    np.testing.assert_allclose(judge.judge(list(REFERENCE)), list(REFERENCE.values()), atol=0.002)


def test_entailment_runs_from_the_narrower_clause_to_the_wider(judge: Judge) -> None:
    dog, animal, none = (f"The tenant keeps {what}." for what in ("a dog", "an animal", "no animals"))
    narrower, wider, opposite = judge.judge([(dog, animal), (animal, dog), (dog, none)])
    assert min(narrower.entailment, wider.neutral, opposite.contradiction) > 0.9


def test_a_pair_is_judged_alike_in_any_batch(judge: Judge) -> None:
    pairs = list(REFERENCE)[:-1]
    alone = [judge.judge([pair])[0] for pair in pairs]
    np.testing.assert_allclose(judge.judge(pairs * 5), alone * 5, atol=1e-4)


def test_empty_and_overlong_input(judge: Judge) -> None:
    assert judge.judge([]) == []
    assert [sum(judgement) for judgement in judge.judge([("", ""), ("rent " * 900, "rent")])] == pytest.approx([1, 1])


def test_a_damaged_folder_is_a_model_error(tmp_path: Path) -> None:
    with pytest.raises(ModelError, match="models pull"):
        Judge(tmp_path, threads=1)
