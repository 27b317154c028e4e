import json
import socket

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer

from auditor.documents.boundaries import repair
from models.errors import ModelError
from models.splitter import load_splitter
from models.store import Store


@pytest.fixture(scope="module")
def tokenizer_folder():
    return Store().splitter_tokenizer()


@pytest.fixture(scope="module")
def sat_folder(tokenizer_folder, tmp_path_factory):
    """SaT's interface, on a model that is sure of full stops and gives commas one chance in ten."""
    tokenizer = Tokenizer.from_file(str(tokenizer_folder / "tokenizer.json"))
    scores = np.full((tokenizer.get_vocab_size(), 1), -9, np.float16)
    scores[tokenizer.token_to_id(".")] = 9
    scores[tokenizer.token_to_id(",")] = -2.2
    graph = helper.make_graph(
        [helper.make_node("Gather", ["scores", "input_ids"], ["logits"])],
        "stand-in",
        [
            helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["batch", "sequence"]),
            helper.make_tensor_value_info("attention_mask", TensorProto.FLOAT16, ["batch", "sequence"]),
        ],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT16, ["batch", "sequence", 1])],
        [numpy_helper.from_array(scores, "scores")],
    )
    folder = tmp_path_factory.mktemp("sat")
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, folder / "model_optimized.onnx")
    (folder / "config.json").write_text(json.dumps({"model_type": "xlm-token", "id2label": {"0": "LABEL_0"}}))
    return folder


def pieces(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize("name", ["SaT", "sentencex"])
def test_offsets_are_exact_and_no_connection_is_opened(name, request, monkeypatch):
    folders = [request.getfixturevalue(each) if name == "SaT" else None for each in ("sat_folder", "tokenizer_folder")]
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("opened a connection"))
    splitter = load_splitter(*folders)
    texts = ["Zoë 😀 rows, then rests.  Kai swims.", "", "Go", "The crew rows. " * 300]
    assert splitter.name == name
    assert list(map(pieces, texts, splitter.split(texts), strict=True)) == [
        ["Zoë 😀 rows, then rests.", "Kai swims."],
        [],
        ["Go"],
        ["The crew rows."] * 300,
    ]


def test_a_missing_or_damaged_model_is_named(tmp_path, tokenizer_folder):
    with pytest.raises(ModelError, match="missing"):
        load_splitter(tmp_path, tokenizer_folder)
    (tmp_path / "model_optimized.onnx").write_text("junk")
    with pytest.raises(ModelError, match="damaged"):
        load_splitter(tmp_path, tokenizer_folder)


def test_repairs_undo_a_splitter_that_cuts_everywhere_or_nowhere():
    expected = [
        "Dr. Ito pays $1.50, e.g. for tea (see No. 4).",
        'He said "Stop."',
        "The U.S. Navy agrees.",
        "Kai rows.",
    ]
    text = " ".join(expected)
    assert pieces(text, repair(text, [(0, len(text))])) == expected
    assert pieces(text, repair(text, [(offset, offset + 1) for offset in range(len(text))])) == expected
