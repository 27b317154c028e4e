"""Where each default model comes from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    repository: str
    revision: str
    files: tuple[str, ...]

    @property
    def version(self) -> str:
        return f"{self.repository}@{self.revision[:8]}"

    @property
    def folder_name(self) -> str:
        return self.version.replace("/", "--")


BASE = Source(
    "HuggingFaceTB/SmolLM2-360M",
    "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"),
)
JUDGE = Source(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    ("config.json", "tokenizer.json", "model.safetensors"),
)
EMBEDDER = Source(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ("tokenizer.json", "onnx/model.onnx"),
)
# Not pinned, because no revision of these weights has been tested.
SPLITTER = Source("segment-any-text/sat-3l-sm", "main", ("config.json", "model_optimized.onnx"))
SPLITTER_TOKENIZER = Source(
    "FacebookAI/xlm-roberta-base",
    "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    ("config.json", "tokenizer.json", "tokenizer_config.json"),
)
