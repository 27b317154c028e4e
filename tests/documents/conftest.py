from collections.abc import Callable
from pathlib import Path

import pytest

from auditor.documents import Sentence, load_document, split_sentences
from models.splitter import load_splitter


@pytest.fixture
def read(tmp_path: Path) -> Callable[..., list[Sentence]]:
    def read_content(content: str | bytes, name: str = "policy.txt") -> list[Sentence]:
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return split_sentences([load_document(path)], load_splitter(None, None))

    return read_content


@pytest.fixture
def texts(read: Callable[..., list[Sentence]]) -> Callable[..., list[str]]:
    return lambda *arguments: [sentence.text for sentence in read(*arguments)]
