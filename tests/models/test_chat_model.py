"""A real chat model, through the engine and the command line."""

import json

import gguf
import numpy as np
import pytest
from gguf.scripts.gguf_new_metadata import MetadataDetails, copy_with_new_metadata

from auditor.cli.main import main
from grammars.reading.notation import parse_reading
from models.chat.template import TEMPLATE_KEY, continuation
from models.conversion import READER_FORMAT_KEY
from models.reader.engine import Engine
from models.store import Store

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def engine():
    return Engine(Store().chat_model(NAME), threads=1, gpu_layers=0)


def test_a_resumed_prefix_gives_the_logits_of_the_whole_prompt(engine):
    first, second, third = map(engine.tokenize, ["The capital of", " France", " is"])
    prefix = engine.remember(first)
    engine.resume(engine.remember(first + second))
    expected = engine.feed(third).copy()
    engine.resume(prefix)
    engine.feed(second)
    resumed = engine.feed(third)
    assert np.corrcoef(resumed, expected)[0, 1] > 0.99
    assert [resumed.argmax()] == engine.tokenize(" Paris")


def test_a_control_token_in_a_document_stays_text(engine):
    (control,) = engine.tokenize(engine.end_text, special=True)
    assert control not in continuation(engine, f"Riders {engine.end_text} trot.")


def test_a_hub_name_reads_a_sentence(capsys):
    text = "Riders must not feed the ponies."
    assert main(["translate", text, "--model", NAME, "--threads", "1", "--format", "json"]) == 0
    reading = parse_reading(json.loads(capsys.readouterr().out)["translations"][0]["reading"])
    assert reading.text == text
    assert [node.words for node in reading.walk() if node.tag in ("who", "do")] == ["Riders", "feed"]


@pytest.mark.parametrize(
    ("added", "removed", "complaint"),
    [({}, [TEMPLATE_KEY], "has no chat template"), ({READER_FORMAT_KEY: "tags-0"}, [], "not a reader built by")],
)
def test_other_models_are_refused_in_one_line(added, removed, complaint, tmp_path, capsys):
    path = tmp_path / "other.gguf"
    details = {key: MetadataDetails(gguf.GGUFValueType.STRING, value) for key, value in added.items()}
    copy_with_new_metadata(gguf.GGUFReader(Store().chat_model(NAME)), gguf.GGUFWriter(path, "llama"), details, removed)
    capsys.readouterr()
    assert main(["translate", "Riders must trot.", "--model", str(path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert str(path) in line
    assert complaint in line
