import errno
import zipfile

import pytest

from voice_game.core.errors import UserError
from voice_game.models import download, store
from voice_game.models.choice import find_vosk_model
from voice_game.models.inspection import fingerprint
from voice_game.models.manifest import model_called
from voice_game.settings.schema import Settings


def fetch():
    return download.download_model(model_called("vosk"))


def test_the_first_run_downloads_with_progress_and_the_second_does_not(
    mirrors, models, vosk_model, capsys
):
    asked = mirrors("good")
    first, second = (find_vosk_model(Settings(), download=True) for _ in range(2))
    assert first == second == models / "vosk-model-small-en-us-0.15"
    assert fingerprint(first) == fingerprint(vosk_model)
    assert asked == ["good"]
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "100%" in printed.err


def test_a_bad_source_gives_way_to_the_next(mirrors):
    asked = mirrors("missing", "cut", "portal", "good")
    assert store.installed() == []
    assert [fetch()] == store.installed()
    assert asked == ["missing", "cut", "portal", "good"]


@pytest.mark.parametrize(
    ("manner", "cause"),
    [
        ("missing", "answered with error 404"),
        ("cut", "stopped part of the way through"),
        ("portal", "sent a file with the wrong hash"),
        ("endless", "sent a file with the wrong hash"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(mirrors, models, manner, cause):
    mirrors(manner)
    with pytest.raises(UserError, match=f"127.0.0.1 {cause}.*voice-game models install"):
        fetch()
    assert list(models.iterdir()) == []


def test_a_stalled_download_is_given_up(mirrors, monkeypatch):
    monkeypatch.setattr(download, "STALL_SECONDS", 0.2)
    mirrors("stalled")
    with pytest.raises(UserError, match="could not be reached"):
        fetch()


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), UserError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
    ids=["full disk", "ctrl-c"],
)
def test_a_fault_while_unzipping_leaves_nothing(mirrors, models, monkeypatch, fault, raised):
    def stop_part_way(archive, destination, members):
        archive.extract(members[1], destination)
        raise fault

    mirrors("good")
    monkeypatch.setattr(zipfile.ZipFile, "extractall", stop_part_way)
    with pytest.raises(raised):
        fetch()
    assert list(models.iterdir()) == []


def test_after_a_failure_the_stand_in_plays_and_play_stays_offline(mirrors, capsys):
    asked = mirrors("missing")
    for _ in range(2):
        assert find_vosk_model(Settings(), download=True) is None
        message = capsys.readouterr().err
        assert "PocketSphinx is standing in" in message
        assert "voice-game models download" in message
    assert asked == ["missing"]

    mirrors("good")
    assert fetch() == find_vosk_model(Settings(), download=False)
