import json
from pathlib import Path

import gguf
import llama_cpp
import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from models.conversion import convert
from models.errors import ModelError

WIDTH, HEADS, KEY_HEADS, HEAD_SIZE, THETA = 64, 4, 2, 16, 100.0
TEXT = "Tenants pay the rent within 30 days, and the café’s guests pay $1,500."
TEMPLATE = "{% for message in messages %}{{ message.content }}{% endfor %}"
LINEAR_SHAPES = {
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (KEY_HEADS * HEAD_SIZE, WIDTH),
    "self_attn.v_proj": (KEY_HEADS * HEAD_SIZE, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "mlp.gate_proj": (96, WIDTH),
    "mlp.up_proj": (96, WIDTH),
    "mlp.down_proj": (WIDTH, 96),
}
EMBEDDING = "model.embed_tokens.weight"
Weights = dict[str, np.ndarray]


@pytest.fixture
def base(tmp_path: Path) -> Path:
    """A random Llama of one layer, laid out as SmolLM2 is."""
    folder = tmp_path / "base"
    folder.mkdir()
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Digits(individual_digits=True), pre_tokenizers.ByteLevel(add_prefix_space=False)]
    )
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(special_tokens=["<|endoftext|>"], initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([TEXT], trainer)
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": TEMPLATE}))
    config = {
        "model_type": "llama",
        "vocab_size": tokenizer.get_vocab_size(),
        "hidden_size": WIDTH,
        "intermediate_size": 96,
        "num_hidden_layers": 1,
        "num_attention_heads": HEADS,
        "num_key_value_heads": KEY_HEADS,
        "max_position_embeddings": 512,
        "rope_theta": THETA,
        "rms_norm_eps": 1e-5,
        "bos_token_id": 0,
        "eos_token_id": 0,
    }
    (folder / "config.json").write_text(json.dumps(config))
    random = np.random.default_rng(0)
    weights = {f"model.layers.0.{name}.weight": random.normal(0, 0.15, shape) for name, shape in LINEAR_SHAPES.items()}
    weights[EMBEDDING] = random.normal(0, 0.15, (tokenizer.get_vocab_size(), WIDTH))
    for norm in ("norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"):
        weights[f"model.{norm}.weight"] = random.normal(1, 0.1, WIDTH)
    save_file({name: value.astype(ml_dtypes.bfloat16) for name, value in weights.items()}, folder / "model.safetensors")
    return folder


def base_weights(base: Path) -> Weights:
    return {name: value.astype(np.float32) for name, value in load_file(base / "model.safetensors").items()}


def expected_logits(weights: Weights, tokens: list[int]) -> np.ndarray:
    """Llama's forward pass, with rotary pairs as the safetensors have them."""

    def linear(x: np.ndarray, name: str) -> np.ndarray:
        return x @ weights[f"model.layers.0.{name}.weight"].T

    def norm(x: np.ndarray, name: str) -> np.ndarray:
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * weights[f"model.{name}.weight"]

    def heads(x: np.ndarray, name: str) -> np.ndarray:
        split = linear(x, f"self_attn.{name}").reshape(len(x), -1, HEAD_SIZE).swapaxes(0, 1)
        return split.repeat(HEADS // len(split), axis=0)

    def rotate(x: np.ndarray) -> np.ndarray:
        angles = np.outer(range(len(tokens)), THETA ** -(np.arange(0, HEAD_SIZE, 2) / HEAD_SIZE))
        turned = (x[..., : HEAD_SIZE // 2] + 1j * x[..., HEAD_SIZE // 2 :]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], axis=-1)

    state = weights[EMBEDDING][tokens]
    x = norm(state, "layers.0.input_layernorm")
    attention = np.tril(np.exp(rotate(heads(x, "q_proj")) @ rotate(heads(x, "k_proj")).mT / HEAD_SIZE**0.5))
    mixed = attention / attention.sum(-1, keepdims=True) @ heads(x, "v_proj")
    state = state + linear(mixed.swapaxes(0, 1).reshape(-1, WIDTH), "self_attn.o_proj")
    x = norm(state, "layers.0.post_attention_layernorm")
    gate = linear(x, "mlp.gate_proj")
    state = state + linear(gate / (1 + np.exp(-gate)) * linear(x, "mlp.up_proj"), "mlp.down_proj")
    return norm(state, "norm") @ weights[EMBEDDING].T


def load(path: Path) -> llama_cpp.Llama:
    return llama_cpp.Llama(str(path), logits_all=True, n_threads=1, n_threads_batch=1, verbose=False)


def logits(model: llama_cpp.Llama, tokens: list[int]) -> np.ndarray:
    model.eval(tokens)
    return model.scores[: len(tokens)]


def write_adapter(path: Path, tensors: Weights, added_tokens: list[str]) -> Path:
    metadata = {"added_tokens": json.dumps(added_tokens), "format": "tags-1"}
    save_file({name: value.astype(np.float16) for name, value in tensors.items()}, path, metadata)
    return path


def test_a_plain_model_keeps_its_tokens_logits_and_chat_template(base: Path, tmp_path: Path) -> None:
    convert(base, None, tmp_path / "out.gguf", "F16")
    model = load(tmp_path / "out.gguf")
    tokens = model.tokenize(TEXT.encode())
    assert tokens == Tokenizer.from_file(str(base / "tokenizer.json")).encode(TEXT).ids
    np.testing.assert_allclose(logits(model, tokens), expected_logits(base_weights(base), tokens), atol=0.03)
    assert model.metadata["tokenizer.chat_template"] == TEMPLATE
    assert "nl_audit.reader" not in model.metadata


def test_an_adapter_is_merged_and_its_tokens_are_control_tokens(base: Path, tmp_path: Path) -> None:
    random, weights = np.random.default_rng(1), base_weights(base)
    tensors = {"added_embeddings": random.normal(0, 0.15, (2, WIDTH))}
    first_added = len(weights[EMBEDDING])
    weights[EMBEDDING] = np.concatenate([weights[EMBEDDING], tensors["added_embeddings"], np.zeros((14, WIDTH))])
    for name in ("self_attn.q_proj", "self_attn.k_proj", "mlp.down_proj"):
        layer, (outputs, inputs) = f"model.layers.0.{name}", LINEAR_SHAPES[name]
        a = tensors[f"{layer}.lora_a"] = random.normal(0, 0.2, (4, inputs))
        b = tensors[f"{layer}.lora_b"] = random.normal(0, 0.2, (outputs, 4))
        weights[f"{layer}.weight"] += b @ a
    adapter = write_adapter(tmp_path / "adapter.safetensors", tensors, ["<party>", "<act>"])

    convert(base, adapter, tmp_path / "out.gguf", "F16")

    model = load(tmp_path / "out.gguf")
    tokens = model.tokenize(b"<party>Tenants<act> pay the rent", special=True)
    assert [token for token in tokens if token >= first_added] == [first_added, first_added + 1]
    assert max(model.tokenize(b"<party>", special=False)) < first_added
    np.testing.assert_allclose(logits(model, tokens), expected_logits(weights, tokens), atol=0.03)
    assert model.metadata["nl_audit.reader"] == "tags-1"


def test_the_default_is_eight_bits_written_silently(
    base: Path, tmp_path: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    convert(base, None, tmp_path / "out.gguf")
    assert capfd.readouterr() == ("", "")
    matrices = [tensor for tensor in gguf.GGUFReader(tmp_path / "out.gguf").tensors if len(tensor.shape) == 2]
    assert {tensor.tensor_type for tensor in matrices} == {gguf.GGMLQuantizationType.Q8_0}
    assert {path.name for path in tmp_path.iterdir()} == {"base", "out.gguf"}


@pytest.mark.parametrize(
    ("tensors", "added_tokens", "message"),
    [
        ({"model.layers.9.mlp.up_proj.lora_a": np.ones((2, WIDTH))}, [], "have no model.layers.9"),
        ({"model.layers.0.mlp.up_proj.lora_a": np.ones((2, WIDTH))}, [], "lora_b"),
        ({"added_embeddings": np.ones((1, WIDTH))}, ["<a>", "<b>"], "one embedding for each"),
        ({"added_embeddings": np.ones((1, WIDTH))}, ["a"], "already in the vocabulary"),
    ],
)
def test_an_adapter_that_does_not_fit_leaves_nothing(
    base: Path, tmp_path: Path, tensors: Weights, added_tokens: list[str], message: str
) -> None:
    adapter = write_adapter(tmp_path / "adapter.safetensors", tensors, added_tokens)
    with pytest.raises(ModelError, match=message):
        convert(base, adapter, tmp_path / "out.gguf")
    assert {path.name for path in tmp_path.iterdir()} == {"base", "adapter.safetensors"}


@pytest.mark.parametrize(
    ("file", "change"),
    [
        ("config.json", {"model_type": "gpt2"}),
        ("config.json", {"rope_scaling": {"rope_type": "llama3"}}),
        ("tokenizer.json", {"pre_tokenizer": None}),
    ],
)
def test_models_that_would_convert_wrongly_are_refused(base: Path, file: str, change: dict[str, object]) -> None:
    (base / file).write_text(json.dumps(json.loads((base / file).read_bytes()) | change))
    with pytest.raises(ModelError, match="use a GGUF"):
        convert(base, None, base / "out.gguf")


def test_damaged_weights_are_a_model_error(base: Path) -> None:
    (base / "model.safetensors").write_bytes(b"junk")
    with pytest.raises(ModelError, match="Cannot build"):
        convert(base, None, base / "out.gguf")
