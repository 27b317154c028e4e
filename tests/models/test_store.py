import errno
import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants

from models import preparation
from models import store as store_module
from models.catalogue import BASE, EMBEDDER, JUDGE, SPLITTER, SPLITTER_TOKENIZER, Source
from models.errors import ModelError
from models.store import Store

CHAT_FILE = "org/repo/small.gguf"
CHAT_URL = "/org/repo/resolve/main/small.gguf"


class Hub(ThreadingHTTPServer):
    """Serves `files` as huggingface.co does."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files: dict[str, bytes] = {CHAT_URL: b"0123456789"}
        self.requests: list[tuple[str, str, int]] = []
        self.damage = False
        self.break_at: int | None = None

    def publish(self, source: Source) -> None:
        for name in source.files:
            self.files[f"/{source.repository}/resolve/{source.revision}/{name}"] = name.encode()

    def offsets_fetched(self) -> list[int]:
        return [start for method, _, start in self.requests if method == "GET"]


class HubHandler(BaseHTTPRequestHandler):
    server: Hub

    def do_GET(self) -> None:
        hub, path = self.server, self.path.partition("?")[0]
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        hub.requests.append((self.command, path, start))
        if path not in hub.files or start == hub.break_at:
            self.send_error(503 if path in hub.files else 403)
            return
        content = hub.files[path]
        self.send_response(206 if start else 200)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write((content[::-1] if hub.damage else content)[start : hub.break_at])

    do_HEAD = do_GET

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def use_endpoint(monkeypatch: pytest.MonkeyPatch, url: str) -> None:
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setenv("HF_ENDPOINT", url)


@pytest.fixture
def hub(monkeypatch: pytest.MonkeyPatch) -> Iterator[Hub]:
    with Hub() as server:
        for source in (BASE, JUDGE, EMBEDDER, SPLITTER_TOKENIZER):
            server.publish(source)
        use_endpoint(monkeypatch, server.url)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def store(hub: Hub, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Store:
    """An empty store on the mock hub. Conversion and the judge's weights have tests of their own."""
    shipped = tmp_path / "shipped.safetensors"
    shipped.write_text("shipped")
    monkeypatch.setattr(store_module, "SHIPPED_ADAPTER", shipped)
    monkeypatch.setattr(preparation, "prepare_judge", lambda base, adapter, target: (target / "model.onnx").touch())
    monkeypatch.setattr(
        preparation,
        "convert",
        lambda base, adapter, target, *_: target.write_text(adapter.read_text() if adapter else names_in(base)),
    )
    return Store(tmp_path / "models")


def names_in(folder: Path) -> str:
    return " ".join(sorted(path.name for path in folder.glob("[!.]*")))


def python(code: str, folder: Path) -> subprocess.Popen[str]:
    script = f"import sys; from models.store import Store; store = Store(); {code}"
    environment = os.environ | {"NL_AUDIT_MODELS": str(folder), "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    return subprocess.Popen([sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE, text=True)


def test_looking_at_an_empty_store_fetches_and_writes_nothing(store: Store, hub: Hub) -> None:
    assert not store.ready()
    assert store.reader_path().parent == store.folder
    assert not any(model.present or model.size for model in store.listing())
    assert store.versions()["judge"].startswith(f"{JUDGE.version} with adapter ")
    assert not hub.requests
    assert not store.folder.exists()


def test_pull_prepares_everything_and_reports_on_stderr(store: Store, capsys: pytest.CaptureFixture[str]) -> None:
    store.pull()
    assert store.ready()
    assert [model.name for model in store.listing() if not model.present] == [
        SPLITTER.repository,
        SPLITTER_TOKENIZER.repository,
    ]
    assert store.listing()[0].size == len("shipped")
    out, err = capsys.readouterr()
    assert not out
    assert "Downloading HuggingFaceTB/SmolLM2-360M/model.safetensors (17 bytes)" in err
    assert "Cannot download segment-any-text/sat-3l-sm" in err


def test_a_carried_folder_is_used_without_the_hub_or_a_write(store: Store, hub: Hub, tmp_path: Path) -> None:
    store.pull()
    carried = store.folder.rename(tmp_path / "carried")
    shutil.rmtree(carried / ".partial")
    before = set(carried.rglob("*"))
    hub.requests.clear()
    uses = f"store.reader(Path({str(store_module.SHIPPED_ADAPTER)!r})), store.judge(), store.embedder()"
    code = f"from pathlib import Path; {uses}; print(store.splitter(), 'huggingface_hub' in sys.modules)"
    assert python(code, carried).communicate()[0] == "None False\n"
    assert not hub.requests
    assert set(carried.rglob("*")) == before
    assert not any(path.is_symlink() for path in before)


def test_a_new_adapter_is_built_from_the_kept_weights(store: Store, hub: Hub, tmp_path: Path) -> None:
    first = store.reader()
    hub.requests.clear()
    (tmp_path / "new").write_text("new")
    assert (store.reader(tmp_path / "new").read_text(), first.read_text()) == ("new", "shipped")
    assert not hub.requests


def test_only_pull_asks_again_for_a_refused_splitter(store: Store, hub: Hub) -> None:
    assert store.splitter() is None
    hub.publish(SPLITTER)
    hub.requests.clear()
    assert store.splitter() is None
    assert not hub.requests
    assert "splitter" not in store.versions()

    store.pull()

    model, tokenizer = store.splitter() or pytest.fail("no splitter")
    assert names_in(model) == "config.json model_optimized.onnx"
    assert (tokenizer / "tokenizer.json").exists()
    assert "splitter" in store.versions()


def test_no_network_is_one_line_and_settles_nothing(store: Store, monkeypatch: pytest.MonkeyPatch) -> None:
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        use_endpoint(monkeypatch, f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        assert store.splitter() is None
        with pytest.raises(ModelError, match=r"\ACannot download .* no connection .*\Z"):
            store.pull()
    assert names_in(store.folder) == ""


def test_a_broken_download_resumes_where_it_stopped(store: Store, hub: Hub, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 2)
    hub.break_at = 4
    with pytest.raises(ModelError, match="HTTP 503"):
        store.chat_model(CHAT_FILE)
    assert names_in(store.folder) == ""
    hub.break_at = None
    hub.requests.clear()
    assert store.chat_model(CHAT_FILE).read_bytes() == b"0123456789"
    assert hub.offsets_fetched() == [4]


def test_a_damaged_download_is_discarded(store: Store, hub: Hub) -> None:
    hub.damage = True
    with pytest.raises(ModelError, match="damaged"):
        store.chat_model(CHAT_FILE)
    hub.damage = False
    assert store.chat_model(CHAT_FILE).read_bytes() == b"0123456789"


def test_a_full_disk_leaves_no_model(store: Store, monkeypatch: pytest.MonkeyPatch) -> None:
    def fill_disk(base: Path, adapter: Path, target: Path) -> None:
        (target / "half").touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(preparation, "prepare_judge", fill_disk)
    with pytest.raises(ModelError, match="No space left"):
        store.judge()
    assert names_in(store.folder) == JUDGE.folder_name
    assert not list(store.folder.rglob("half"))


def test_two_processes_download_once(store: Store, hub: Hub) -> None:
    processes = [python("print(store.embedder())", store.folder) for _ in range(2)]
    assert [process.communicate()[0] for process in processes] == [f"{store.embedder()}\n"] * 2
    assert len(hub.offsets_fetched()) == len(EMBEDDER.files)


def test_a_local_chat_model_is_used_where_it_is(store: Store, tmp_path: Path) -> None:
    (tmp_path / "mine.gguf").touch()
    assert store.chat_model(str(tmp_path / "mine.gguf")) == tmp_path / "mine.gguf"


@pytest.mark.parametrize("name", ["", "missing.gguf", "folder/missing.gguf", "./a/b/missing.gguf", "a/b/../c.gguf"])
def test_a_missing_file_is_not_looked_for_on_the_hub(store: Store, hub: Hub, name: str) -> None:
    with pytest.raises(ModelError, match="neither a file nor a hub name"):
        store.chat_model(name)
    assert not hub.requests


def publish_repository(hub: Hub, model_type: str) -> None:
    steps = [{"type": "Digits"}, {"type": "ByteLevel"}]
    files = {
        "config.json": {"model_type": model_type},
        "tokenizer.json": {"pre_tokenizer": {"pretokenizers": steps}},
        **{name: {} for name in ("tokenizer_config.json", "model.safetensors", "model.bin", "old/model.safetensors")},
    }
    hub.files |= {f"/org/chat/resolve/main/{name}": json.dumps(content).encode() for name, content in files.items()}
    tree = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in files]
    hub.files["/api/models/org/chat/tree/main"] = json.dumps(tree).encode()


def test_a_repository_is_converted_from_only_the_files_it_needs(store: Store, hub: Hub) -> None:
    publish_repository(hub, "llama")
    assert store.chat_model("org/chat").read_text() == (
        "config.json model.safetensors tokenizer.json tokenizer_config.json"
    )
    assert store.listing()[-1].purpose == "chat model"


def test_another_architecture_is_refused_before_its_weights_are_fetched(store: Store, hub: Hub) -> None:
    publish_repository(hub, "gpt2")
    with pytest.raises(ModelError, match="use a GGUF"):
        store.chat_model("org/chat")
    assert not any(path.endswith(".safetensors") for _, path, _ in hub.requests)
