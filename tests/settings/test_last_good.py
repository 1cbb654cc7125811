import pytest

from voice_game.app.plugins import load_content
from voice_game.settings.loading import default_settings, load_settings_at_boot
from voice_game.storage.paths import state_dir


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    path = tmp_path / "config.yaml"
    path.write_text("players: Zoë, No\nquiet_hours: 19:30 to 7:00\nvolume: 40%", "utf-8")
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(path))
    return path


def test_a_broken_file_gives_the_last_good_settings_and_logs_why(own_file, caplog):
    good, broken = load_settings_at_boot()
    assert not broken
    own_file.write_text("playres: Mia")
    assert load_settings_at_boot() == (good, True)
    assert 'Did you mean "players"?' in caplog.text


def test_a_broken_set_gives_the_last_good_set(own_file):
    def pieces(settings):
        return load_content(settings).pieces

    own_file.write_text("set: dogs.yaml")
    own_file.with_name("dogs.yaml").write_text("dogs: pug, beagle, collie, boxer")
    load_settings_at_boot(pieces)
    own_file.with_name("dogs.yaml").write_text("dogs: terrier")
    settings, broken = load_settings_at_boot(pieces)
    assert (pieces(settings)["dogs"][0].name, broken) == ("pug", True)


def test_with_no_usable_copy_the_defaults_are_used(own_file):
    load_settings_at_boot()
    (copy,) = state_dir().iterdir()
    copy.write_bytes(b"\0" * 100)
    own_file.write_text("[")
    assert load_settings_at_boot() == (default_settings(), True)


def test_an_ordinary_boot_writes_nothing(own_file):
    load_settings_at_boot()
    (copy,) = state_dir().iterdir()
    before = copy.stat()
    load_settings_at_boot()
    assert (copy.stat().st_ino, copy.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_state_folder_that_cannot_be_written_does_not_stop_the_boot(own_file, monkeypatch):
    monkeypatch.setenv("VOICE_GAME_STATE_DIR", str(own_file / "beneath a file"))
    settings, broken = load_settings_at_boot()
    assert (settings.volume.start, broken) == (0.4, False)
