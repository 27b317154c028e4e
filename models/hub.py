"""Downloads from Hugging Face. This is the only code that uses the network."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from httpx2 import HTTPError
from huggingface_hub import HfApi, constants, get_hf_file_metadata, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
from rich.filesize import decimal

from models.catalogue import Source
from models.errors import DownloadRefusedError, ModelError
from models.files import file_hash

constants.HF_HUB_DISABLE_TELEMETRY = True

SHA256_DIGITS = 64


def download(source: Source, folder: Path) -> None:
    """Fetch the files that `folder` lacks, carrying on from where an earlier attempt stopped."""
    with _network_errors(source):
        for name in source.files:
            if not (folder / name).exists():
                _download_file(source, name, folder / name)


def list_files(source: Source) -> list[str]:
    with _network_errors(source):
        return HfApi().list_repo_files(source.repository, revision=source.revision)


def _download_file(source: Source, name: str, target: Path) -> None:
    # hf_hub_download would start an interrupted file again from its first byte.
    url = hf_hub_url(source.repository, name, revision=source.revision)
    # Mirrors set the hub's own limit for this to "for ever", which overflows the socket's timer.
    remote = get_hf_file_metadata(url, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
    if remote.etag is None or remote.size is None:
        raise ModelError(f"Cannot download {source.repository}: the reply is not from a model hub. Check your proxy.")
    print(f"Downloading {source.repository}/{name} ({decimal(remote.size)})", file=sys.stderr)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.{remote.etag.encode().hex()[:32]}.part")
    with partial.open("ab") as file:
        http_get(
            url,
            file,
            resume_size=file.tell(),
            headers=build_hf_headers(),
            expected_size=remote.size,
            displayed_filename=name,
        )
    # The hub tags a large file with its SHA-256.
    if len(remote.etag) == SHA256_DIGITS and file_hash(partial) != remote.etag:
        partial.unlink()
        raise ModelError(f"{source.repository}/{name} arrived damaged. Run the command again.")
    partial.replace(target)


@contextmanager
def _network_errors(source: Source) -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        kind = DownloadRefusedError if status in (401, 403, 404) else ModelError
        raise kind(f"Cannot download {source.repository}: {constants.ENDPOINT} answered HTTP {status}.") from error
    except (HTTPError, OfflineModeIsEnabled) as error:
        raise ModelError(
            f"Cannot download {source.repository}: no connection to {constants.ENDPOINT}. "
            "Connect and try again, or set NL_AUDIT_MODELS to a models folder copied from another machine."
        ) from error
