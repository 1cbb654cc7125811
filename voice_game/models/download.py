"""Fetches a model that the manifest lists."""

import logging
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pooch
import requests
from tqdm import tqdm

from voice_game.core.errors import UserError
from voice_game.models import store
from voice_game.models.install import install_staged
from voice_game.models.manifest import Model, RemoteFile

CONNECT_SECONDS = 4.0
STALL_SECONDS = 20.0

_CHUNK_BYTES = 64 * 1024


def download_model(model: Model) -> Path:
    """Download, check and install it, showing progress on stderr."""
    with store.staging() as workspace:
        print(f"Downloading {model.name} ({model.megabytes} MB).", file=sys.stderr)
        fetched = workspace / "fetched"
        files = [_from_any_source(model, file, fetched) for file in model.files]
        return install_staged(files[0], workspace)


def _from_any_source(model: Model, file: RemoteFile, folder: Path) -> Path:
    failures = []
    for source in model.sources:
        try:
            return _fetch(f"{source}/{file.name}", file, folder)
        except (requests.RequestException, ValueError) as error:
            failures.append(f"{urlsplit(source).hostname} {_in_plain_words(error)}")
    raise UserError(
        f"Could not download {model.name}: {'; '.join(failures)}.",
        "Check the network, or fetch it on another computer and use `voice-game models install`.",
    )


def _fetch(url: str, file: RemoteFile, folder: Path) -> Path:
    pooch.get_logger().setLevel(logging.ERROR)
    progress = _Progress(file.size)
    downloader = pooch.HTTPDownloader(
        progressbar=progress, chunk_size=_CHUNK_BYTES, timeout=(CONNECT_SECONDS, STALL_SECONDS)
    )
    try:
        return Path(
            pooch.retrieve(url, f"sha256:{file.sha256}", file.name, folder, downloader=downloader)
        )
    finally:
        progress.close()


def _in_plain_words(error: Exception) -> str:
    match error:
        case requests.HTTPError() if error.response is not None:
            return f"answered with error {error.response.status_code}"
        case requests.exceptions.SSLError():
            return "could not be trusted (is this computer's clock right?)"
        case requests.exceptions.ChunkedEncodingError():
            return "stopped part of the way through"
        case requests.RequestException():
            return "could not be reached"
    return "sent a file with the wrong hash"


class _Progress:
    """The bar that pooch drives. It also stops a server that sends more than it should."""

    def __init__(self, size: int) -> None:
        self.total = 0  # pooch writes the server's claim here.
        self._size = size
        self._received = 0
        self._bar: tqdm[None] | None = None

    def update(self, count: int) -> None:
        self._received += count
        if self._received > 2 * self._size + _CHUNK_BYTES:
            raise ValueError("more than the manifest's size")
        if self._bar is None:
            # A log or a screen reader gets a line now and then, not a redrawn bar.
            interval = 0.2 if sys.stderr.isatty() else 5
            self._bar = tqdm(total=self._size, unit="B", unit_scale=True, mininterval=interval)
        self._bar.update(min(count, self._size - self._bar.n))

    def reset(self) -> None:
        self._received = 0

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
