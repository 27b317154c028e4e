import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    model: str | None = None
    """A GGUF file or hub name to read with, in place of the default reader."""
    adapter: Path | None = None
    threads: int = min(os.process_cpu_count() or 1, 8)
    gpu_layers: int = -1
    """-1 offloads every layer where llama.cpp has a GPU."""
    cache: bool = True
