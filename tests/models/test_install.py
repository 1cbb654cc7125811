import os
import shutil
import zipfile

import pytest
from typer.testing import CliRunner

from voice_game.cli.main import build_app
from voice_game.core.errors import UserError
from voice_game.models import install, store
from voice_game.models.choice import find_piper_voice, local_vosk_model
from voice_game.models.inspection import fingerprint
from voice_game.settings.schema import Settings


def models_command(*arguments):
    command = ["models", *map(str, arguments)]
    return CliRunner().invoke(build_app(), command, catch_exceptions=False).stdout


@pytest.fixture
def copy(vosk_model, tmp_path):
    return shutil.copytree(vosk_model, tmp_path / "from a stick")


def test_a_zip_is_installed_listed_and_used(model_zip, models):
    assert "PocketSphinx is standing in" in models_command()
    place = models / model_zip.stem
    assert models_command("install", model_zip) == f"Installed in {place}\n"
    assert models_command("list").endswith(f"Play hears with {place}\n")


def test_a_folder_is_copied_and_the_latest_model_is_the_one_used(model_zip, copy, vosk_model):
    install.install_model(model_zip)
    place = install.install_model(copy.parent)
    shutil.rmtree(copy)
    assert local_vosk_model(Settings()) == place
    assert fingerprint(place) == fingerprint(vosk_model)
    assert "vosk-model-from a stick: your own." in models_command()


def test_a_clone_keeps_its_models_in_its_own_folder(model_zip, tmp_path, monkeypatch):
    (tmp_path / "models").mkdir()
    monkeypatch.setattr(store, "clone", lambda: tmp_path)
    assert install.install_model(model_zip).parent == tmp_path / "models"


def test_installing_again_mends_a_model_and_clears_what_a_power_cut_left(model_zip, models):
    place = install.install_model(model_zip)
    (place / "graph/Gr.fst").unlink()
    (models / ".staging/unzipped").mkdir(parents=True)
    with pytest.raises(UserError, match=r"graph/Gr\.fst is missing.*models download"):
        local_vosk_model(Settings())
    assert install.install_model(model_zip) == local_vosk_model(Settings())
    assert not (models / ".staging").exists()


def test_a_piper_voice_is_installed_from_its_file(piper_voice):
    with pytest.raises(UserError, match="models download piper"):
        find_piper_voice(None)
    assert '"engine: piper" under "voice"' in models_command("install", piper_voice)
    assert find_piper_voice(None).stat().st_size == piper_voice.stat().st_size


def test_what_is_not_a_model_is_refused_and_the_installed_one_stays(model_zip, tmp_path, models):
    place = install.install_model(model_zip)
    (tmp_path / "cut.zip").write_bytes(model_zip.read_bytes()[:100_000])
    (tmp_path / "lone.onnx").touch()
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("../../../outside.jpg", "")
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(install.MAX_FILES + 1):
            archive.writestr(str(number), "")
    for name, cause in {
        "absent.zip": "No such file",
        "cut.zip": "not a whole zip file",
        "lone.onnx": "needs lone.onnx.json beside it",
        "photos.zip": "holds no model",
        "many.zip": "holds more than",
    }.items():
        with pytest.raises(UserError, match=cause):
            install.install_model(tmp_path / name)
    assert store.installed() == [place] == [local_vosk_model(Settings())]
    assert not list(models.parent.rglob("outside.jpg"))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(UserError, match=r"Choose vosk-model-small\S+ or en_US"):
        models_command("download", "huge")


@pytest.mark.parametrize("file", ["am/final.mdl", "graph/Gr.fst", "ivector/final.ie"])
def test_a_file_cut_short_is_a_message_and_not_a_crash(copy, file):
    os.truncate(copy / file, 5000)
    with pytest.raises(UserError, match="its files are damaged"):
        local_vosk_model(Settings(model=copy))


def test_a_wrongly_named_model_is_told_what_it_is(copy, model_zip, monkeypatch):
    (copy / "graph/Gr.fst").rename(copy / "graph/HCLG.fst")
    for path, cause in {
        copy / "absent": "there is no such folder",
        model_zip: "that is a file, not a folder",
        copy.parent: "the model is one folder further in",
        copy: "it is a large model",
    }.items():
        monkeypatch.setenv("VOICE_GAME_MODEL", str(path))
        with pytest.raises(UserError, match=f"{cause}.*Set VOICE_GAME_MODEL"):
            local_vosk_model(Settings())
