"""The steps from the hub to each kind of stored model. Slow to import, and needed only while one is missing."""

import sys
from dataclasses import replace
from pathlib import Path

from models import hub
from models.catalogue import Source
from models.conversion import check_convertible, convert
from models.judge_graph.weights import prepare_judge

CHAT_TEMPLATE_FILES = ("tokenizer_config.json", "chat_template.jinja")


def plain_folder(source: Source, downloads: Path, target: Path) -> None:
    hub.download(source, downloads)
    downloads.replace(target)


def single_file(source: Source, downloads: Path, target: Path) -> None:
    hub.download(source, downloads)
    (downloads / source.files[0]).replace(target)


def judge(base: Path, adapter: Path, target: Path) -> None:
    print("Preparing the judge", file=sys.stderr)
    target.mkdir()
    prepare_judge(base, adapter, target)


def reader(base: Path, adapter: Path, target: Path) -> None:
    print("Preparing the reader", file=sys.stderr)
    # In a batch this is faster than 8 bits on CPUs that have bfloat16, and far steadier from batch to batch.
    convert(base, adapter, target, "BF16")


def converted_repository(source: Source, downloads: Path, target: Path) -> None:
    hub.download(replace(source, files=("config.json", "tokenizer.json")), downloads)
    check_convertible(downloads)
    top_level = [name for name in hub.list_files(source) if Path(name).name == name]
    wanted = tuple(name for name in top_level if name in CHAT_TEMPLATE_FILES or name.endswith(".safetensors"))
    hub.download(replace(source, files=wanted), downloads)
    print(f"Converting {source.repository}", file=sys.stderr)
    convert(downloads, None, target)
