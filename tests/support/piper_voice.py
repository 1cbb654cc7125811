"""The real Piper voice that the tests speak with, fetched once by the product's own downloader."""

from pathlib import Path
from unittest import mock

from tests.support.vosk_model import CACHE
from voice_game.models import store
from voice_game.models.download import download_model
from voice_game.models.manifest import ModelKind, default_model


def find_test_voice() -> Path:
    """Its .onnx file."""
    model = default_model(ModelKind.PIPER)
    with mock.patch.object(store, "folders", return_value=(CACHE,)):
        folder = store.find(model.name) or download_model(model)
    return folder / model.files[0].name
