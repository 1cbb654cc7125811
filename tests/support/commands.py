"""Fixtures for running `voice-game` and its scripts."""

import contextlib
import subprocess
import sys
import textwrap
from typing import NamedTuple

import pytest

from voice_game.cli.main import main
from voice_game.storage.paths import shipped

_NOTE_A_FAILED_DOWNLOAD = """
from voice_game.models import store
store.note_failed_download()
assert store.download_has_failed()
"""


class Finished(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Writes a script in an empty working folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="a.voice.yaml"):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return name

    return write


@pytest.fixture
def command(monkeypatch, capsys):
    """`voice-game` in this process, which has the model loaded already."""
    monkeypatch.setattr("voice_game.cli.main.leaving_without_waiting", contextlib.nullcontext)

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["voice-game", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Finished(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def no_vosk_model(tmp_path_factory, monkeypatch):
    """For new processes: a clone with no model, whose one try at a download has failed."""
    elsewhere = tmp_path_factory.mktemp("installed")
    (elsewhere / "models").mkdir()
    for name in ("voice_game", "grammars", "config.yaml", "models/manifest.yaml"):
        (elsewhere / name).symlink_to(shipped(name))
    monkeypatch.setenv("PYTHONPATH", str(elsewhere))
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    monkeypatch.delenv("VOICE_GAME_MODEL")
    subprocess.run([sys.executable, "-c", _NOTE_A_FAILED_DOWNLOAD], check=True)
