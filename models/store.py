"""The folder of models. Each is fetched and prepared on first need, and after that needs no network."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from models.catalogue import BASE, EMBEDDER, JUDGE, SPLITTER, SPLITTER_TOKENIZER, Source
from models.errors import DownloadRefusedError, ModelError
from models.files import build_once, file_hash, size_on_disk

SHIPPED_ADAPTER = Path(__file__).parent / "adapter" / "reader.safetensors"
JUDGE_ADAPTER = SHIPPED_ADAPTER.with_name("judge.safetensors")
JUDGE_GRAPH = Path(__file__).parent / "judge_graph" / "model.onnx"
SPLITTER_UNAVAILABLE = "splitter-unavailable.txt"
HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:/(?P<file>(?:\w[\w.-]*/)*\w[\w.-]*\.gguf))?", re.ASCII)


class StoredModel(NamedTuple):
    name: str
    purpose: str
    size: int
    """Bytes on disk, so zero until the model is present."""
    present: bool


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        chosen = folder or os.environ.get("NL_AUDIT_MODELS") or user_data_path("nl-audit", appauthor=False) / "models"
        self.folder = Path(chosen).expanduser().absolute()

    def reader(self, adapter: Path | None = None) -> Path:
        """The GGUF of the base weights merged with `adapter`, or with the shipped one."""

        def build(_: Path, target: Path) -> None:
            from models import preparation

            preparation.reader(self.base(), adapter or SHIPPED_ADAPTER, target)

        return build_once(self.reader_path(adapter), build)

    def reader_path(self, adapter: Path | None = None) -> Path:
        """Where `reader` puts its file, whether or not it is there yet."""
        return self.folder / f"reader-{BASE.revision[:8]}-{_fingerprint(adapter or SHIPPED_ADAPTER)}.gguf"

    def base(self) -> Path:
        return self._fetch(BASE)

    def judge(self) -> Path:
        def build(_: Path, target: Path) -> None:
            from models import preparation

            preparation.judge(self.judge_base(), JUDGE_ADAPTER, target)

        return build_once(self._judge_path(), build)

    def judge_base(self) -> Path:
        return self._fetch(JUDGE)

    def embedder(self) -> Path:
        return self._fetch(EMBEDDER)

    def splitter(self) -> tuple[Path, Path] | None:
        """The folders of SaT and its tokenizer, or None where they cannot be had. Only `pull` tries a second time."""
        if not self._has_splitter() and (self.folder / SPLITTER_UNAVAILABLE).exists():
            return None
        return self._try_splitter()

    def splitter_tokenizer(self) -> Path:
        return self._fetch(SPLITTER_TOKENIZER)

    def chat_model(self, name_or_path: str) -> Path:
        """A local GGUF, a hub file `org/repo/file.gguf`, or a hub repository `org/repo` to convert."""
        if os.path.isfile(local := os.path.expanduser(name_or_path)):  # noqa: PTH111, PTH113 (these never raise)
            return Path(local)
        name = HUB_NAME.fullmatch(name_or_path)
        if not name or name["repository"].endswith(".gguf"):
            raise ModelError(f"{name_or_path} is neither a file nor a hub name such as org/repo/file.gguf.")
        source = Source(name["repository"], "main", (name["file"],) if name["file"] else ())

        def build(downloads: Path, target: Path) -> None:
            from models import preparation

            (preparation.single_file if source.files else preparation.converted_repository)(source, downloads, target)

        return build_once(self.folder / f"chat--{name_or_path.removesuffix('.gguf').replace('/', '--')}.gguf", build)

    def pull(self) -> None:
        """Fetch everything an audit uses. A splitter that cannot be had is reported, and is not an error."""
        self.reader()
        self.judge()
        self.embedder()
        self._try_splitter()

    def ready(self) -> bool:
        """Whether the models that an audit cannot do without are present."""
        return all(path.exists() for path in (self._judge_path(), self._path(EMBEDDER), self.reader_path()))

    def listing(self) -> list[StoredModel]:
        entries = [
            (self.reader_path().name, "reads sentences", self.reader_path()),
            (BASE.repository, "base weights of the reader", self._path(BASE)),
            (self._judge_path().name, "judges links between clauses", self._judge_path()),
            (JUDGE.repository, "base weights of the judge", self._path(JUDGE)),
            (EMBEDDER.repository, "finds related rules", self._path(EMBEDDER)),
            (SPLITTER.repository, "splits sentences (optional)", self._path(SPLITTER)),
            (SPLITTER_TOKENIZER.repository, "tokenizer of the splitter (optional)", self._path(SPLITTER_TOKENIZER)),
            *((path.name, "chat model", path) for path in sorted(self.folder.glob("chat--*.gguf"))),
        ]
        return [StoredModel(name, purpose, size_on_disk(path), path.exists()) for name, purpose, path in entries]

    def versions(self) -> dict[str, str]:
        """The default models by role. The splitter appears only when it is present."""
        versions = {
            "reader": f"{BASE.version} with adapter {_fingerprint(SHIPPED_ADAPTER)}",
            "judge": f"{JUDGE.version} with adapter {_fingerprint(JUDGE_ADAPTER)}",
            "embedder": EMBEDDER.version,
        }
        return versions | ({"splitter": SPLITTER.version} if self._has_splitter() else {})

    def _path(self, source: Source) -> Path:
        return self.folder / source.folder_name

    def _judge_path(self) -> Path:
        return self.folder / f"judge-{JUDGE.revision[:8]}-{_fingerprint(JUDGE_ADAPTER)}-{_fingerprint(JUDGE_GRAPH)}"

    def _has_splitter(self) -> bool:
        return self._path(SPLITTER).exists() and self._path(SPLITTER_TOKENIZER).exists()

    def _fetch(self, source: Source) -> Path:
        def build(downloads: Path, target: Path) -> None:
            from models import preparation

            preparation.plain_folder(source, downloads, target)

        return build_once(self._path(source), build)

    def _try_splitter(self) -> tuple[Path, Path] | None:
        try:
            return self._fetch(SPLITTER), self.splitter_tokenizer()
        except ModelError as error:
            # A first run with no network fails as a whole, and must not settle this for the runs after it.
            if isinstance(error, DownloadRefusedError) or self._judge_path().exists():
                print(f"{error} Audits use the built-in splitter; `nl-audit models pull` tries again.", file=sys.stderr)
                with suppress(OSError):  # The folder may be read-only.
                    (self.folder / SPLITTER_UNAVAILABLE).write_text(f"{error}\n", encoding="utf-8")
            return None


def _fingerprint(path: Path) -> str:
    try:
        return file_hash(path)[:12]
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
