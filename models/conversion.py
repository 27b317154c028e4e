"""Converts SmolLM2-style safetensors to GGUF, merging an adapter on the way."""

import ctypes
import json
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gguf
import llama_cpp
import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from models.errors import ModelError
from models.llama_log import silence_llama

READER_FORMAT_KEY = "nl_audit.reader"
TOKEN_TABLES = ("model.embed_tokens.weight", "lm_head.weight")
# llama.cpp's fast matrix product takes only whole tiles, and the output layer has a row for each token.
ROWS_IN_A_TILE = 16

type Tensor = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class _Adapter:
    tensors: dict[str, Tensor] = field(default_factory=dict)
    added_tokens: list[str] = field(default_factory=list)
    format: str = ""
    layers: int = 0
    """How many of the base model's lower layers it keeps; 0 for all."""

    @classmethod
    def load(cls, path: Path) -> _Adapter:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            tensors = {name: file.get_tensor(name).astype(np.float32) for name in file.offset_keys()}
        added_tokens = json.loads(metadata.get("added_tokens", "[]"))
        if len(added_tokens) != len(tensors.get("added_embeddings", ())):
            raise ValueError("the adapter needs one embedding for each added token")
        if spare := -len(added_tokens) % ROWS_IN_A_TILE:
            added_tokens += [f"<|spare {number}|>" for number in range(spare)]
            tensors["added_embeddings"] = np.pad(tensors["added_embeddings"], ((0, spare), (0, 0)))
        return cls(tensors, added_tokens, metadata.get("format", ""), int(metadata.get("layers", 0)))

    def adapted_weights(self) -> set[str]:
        return {f"{name.rpartition('.')[0]}.weight" for name in self.tensors if name != "added_embeddings"}

    def merge(self, name: str, weight: Tensor) -> Tensor:
        layer = name.removesuffix(".weight")
        if name in self.adapted_weights():
            weight = weight + self.tensors[f"{layer}.lora_b"] @ self.tensors[f"{layer}.lora_a"]
        if name in TOKEN_TABLES and self.added_tokens:
            weight = np.concatenate([weight, self.tensors["added_embeddings"]])
        return weight


def convert(base_folder: Path, adapter: Path | None, target: Path, quantisation: str = "Q8_0") -> None:
    """Write `target` whole or not at all. `quantisation` is a llama.cpp name, such as Q8_0, Q4_0 or F16."""
    try:
        file_type = gguf.LlamaFileType[f"MOSTLY_{quantisation}"]
        with TemporaryDirectory(dir=target.parent, prefix=".converting-") as scratch:
            unquantised, quantised = Path(scratch, "f16.gguf"), Path(scratch, "quantised.gguf")
            _write_gguf(base_folder, _Adapter.load(adapter) if adapter else _Adapter(), unquantised)
            _quantise(unquantised, quantised, file_type)
            quantised.replace(target)
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        reason = f"{error} is unknown or missing" if isinstance(error, KeyError) else error
        raise ModelError(f"Cannot build {target.name}: {reason}.") from error


def check_convertible(folder: Path) -> None:
    """Needs only config.json and tokenizer.json, so a model can be refused before its weights are fetched."""
    config, tokenizer = (json.loads((folder / name).read_bytes()) for name in ("config.json", "tokenizer.json"))
    scaled = config.get("rope_scaling") or config.get("rope_parameters", {}).get("rope_type", "default") != "default"
    # llama.cpp knows pre-tokenizers only by name, and the wrong one silently gives other tokens.
    steps = [step["type"] for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    if config.get("model_type") != "llama" or scaled or steps != ["Digits", "ByteLevel"]:
        raise ModelError("Only Llama networks with SmolLM2's tokenizer are converted: use a GGUF file of this model.")


def _write_gguf(folder: Path, adapter: _Adapter, target: Path) -> None:
    check_convertible(folder)
    config = json.loads((folder / "config.json").read_bytes())
    config["num_hidden_layers"] = adapter.layers or config["num_hidden_layers"]
    writer = gguf.GGUFWriter(target, "llama")
    try:
        _describe_network(writer, config)
        _describe_tokenizer(writer, folder, config["vocab_size"], adapter.added_tokens)
        if adapter.format:
            writer.add_string(READER_FORMAT_KEY, adapter.format)
        _write_tensors(writer, folder, config, adapter)
    finally:
        writer.close()


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, size: int, added_tokens: list[str]) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    known = {index: (text, gguf.TokenType.NORMAL) for text, index in tokenizer["model"]["vocab"].items()}
    for token in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        known[token["id"]] = (token["content"], kind)
    tokens = [known.get(index, (f"[PAD{index}]", gguf.TokenType.UNUSED)) for index in range(size)]
    tokens += [(text, gguf.TokenType.CONTROL) for text in added_tokens]
    texts = [text for text, _ in tokens]
    if len(set(texts)) < len(texts):  # llama.cpp aborts the process on loading these.
        raise ValueError("an added token is already in the vocabulary")
    writer.add_vocab_size(len(tokens))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(texts)
    writer.add_token_types([kind for _, kind in tokens])
    special = gguf.SpecialVocab(folder, load_merges=True)
    special.add_special_token.setdefault("bos", False)
    special.add_to_gguf(writer, quiet=True)


def _write_tensors(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any], adapter: _Adapter) -> None:
    shards: list[Any] = [safe_open(path, "numpy") for path in sorted(folder.glob("*.safetensors"))]
    shard_of = {name: shard for shard in shards for name in shard.offset_keys() if _is_kept(name, config)}
    if missing := {TOKEN_TABLES[0], *adapter.adapted_weights()} - shard_of.keys():
        raise ValueError(f"the base weights have no {min(missing)}")
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

    # The header lists every tensor first, so that only one is in memory at a time.
    for name, shard in shard_of.items():
        shape = shard.get_slice(name).get_shape()
        shape[0] += len(adapter.added_tokens) if name in TOKEN_TABLES else 0
        dtype = _stored_type(len(shape))
        layer, _, kind = name.rpartition(".")
        writer.add_tensor_info(f"{gguf_names[layer]}.{kind}", shape, dtype, int(np.prod(shape)) * dtype.itemsize)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for name, shard in shard_of.items():
        weight = adapter.merge(name, shard.get_tensor(name).astype(np.float32))
        if head_count := heads.get(name.split(".")[-2]):
            weight = _interleave_rotary_halves(weight, head_count)
        writer.write_tensor_data(weight.astype(_stored_type(weight.ndim)))


def _is_kept(name: str, config: dict[str, Any]) -> bool:
    return not name.startswith("model.layers.") or int(name.split(".")[2]) < int(config["num_hidden_layers"])


def _stored_type(dimensions: int) -> np.dtype[Any]:
    return np.dtype(np.float16 if dimensions > 1 else np.float32)


def _interleave_rotary_halves(weight: Tensor, heads: int) -> Tensor:
    """llama.cpp rotates neighbouring rows of a head, where transformers pairs its two halves."""
    return weight.reshape(heads, 2, -1, *weight.shape[1:]).swapaxes(1, 2).reshape(weight.shape)


def _quantise(source: Path, target: Path, file_type: gguf.LlamaFileType) -> None:
    silence_llama()
    parameters = llama_cpp.llama_model_quantize_default_params()
    parameters.ftype = file_type
    if llama_cpp.llama_model_quantize(bytes(source), bytes(target), ctypes.pointer(parameters)):
        raise ValueError("llama.cpp could not quantise it, and the disk may be full")
