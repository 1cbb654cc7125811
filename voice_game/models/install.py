"""Installs a model from a zip, a folder or a Piper voice's .onnx file."""

import lzma
import shutil
import zipfile
import zlib
from pathlib import Path, PurePath

from voice_game.core.errors import UserError
from voice_game.models import store
from voice_game.models.inspection import ACOUSTIC_MODEL, vosk_fault

MAX_BYTES = 500_000_000
MAX_FILES = 1_000

_AGAIN = "Download or copy it again."
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def install_model(source: Path) -> Path:
    """The installed folder. If anything is wrong, what was installed before stays as it was."""
    try:
        source.stat()
    except OSError as error:
        raise UserError(f"Cannot read {source}: {error.strerror}.", "Check the path.") from error
    with store.staging() as workspace:
        return install_staged(source, workspace)


def install_staged(source: Path, workspace: Path) -> Path:
    """The same, for a caller that already holds the staging folder."""
    staged = workspace / "model"
    found = _find_model(_opened(source, workspace / "unzipped"))
    if found is None:
        raise UserError(
            f"{source} holds no model.",
            f"Give a Vosk model's zip or folder (with {ACOUSTIC_MODEL} inside), or a Piper "
            "voice's .onnx file.",
        )
    if found.is_file():
        _stage_piper(found, staged)
        return store.publish(staged, found.stem)

    if fault := vosk_fault(found):
        raise UserError(
            f"Cannot install {source}: {fault}.", f"{_AGAIN} Use a small English model."
        )
    if found.is_relative_to(workspace):
        name = source.stem if found.parent == workspace else found.name
        found.rename(staged)
    else:
        name = found.resolve().name
        _copy(found, staged)
    name = name if name.startswith("vosk-model") else f"vosk-model-{name}"
    place = store.publish(staged, name)
    store.choose_vosk_model(name)
    return place


def _opened(source: Path, destination: Path) -> Path:
    if source.is_dir() or source.suffix == ".onnx":
        return source
    not_a_zip = UserError(f"{source} is not a whole zip file.", _AGAIN)
    if not (source.is_file() and zipfile.is_zipfile(source)):
        raise not_a_zip
    try:
        with zipfile.ZipFile(source) as archive:
            members = archive.infolist()
            _check_size(source, [member.file_size for member in members])
            wanted = [member for member in members if not _is_litter(member.filename)]
            archive.extractall(destination, wanted)  # Never writes outside the destination.
    except _BAD_ZIP as error:
        raise not_a_zip from error
    return destination


def _is_litter(name: str) -> bool:
    """macOS adds a hidden twin of every file."""
    return PurePath(name).name.startswith("._")


def _find_model(place: Path) -> Path | None:
    """A Vosk folder or a Piper file: here, or inside the folders that zipping tends to add."""
    if place.is_file():
        return place
    for depth in ("", "*/", "*/*/"):
        if acoustic := sorted(place.glob(depth + ACOUSTIC_MODEL)):
            return acoustic[0].parents[1]
        if voices := sorted(place.glob(f"{depth}[!.]*.onnx")):
            return voices[0]
    return None


def _stage_piper(voice: Path, staged: Path) -> None:
    from voice_game.speaking.piper import PiperVoice, config_of, piper_is_installed

    config = config_of(voice)
    if not config.is_file():
        raise UserError(f"{voice.name} needs {config.name} beside it.", "Copy both files.")
    _check_size(voice, [voice.stat().st_size, config.stat().st_size])
    if piper_is_installed():
        PiperVoice(voice)  # Raises if it is damaged.
    staged.mkdir()
    for file in (voice, config):
        shutil.copyfile(file, staged / file.name)


def _copy(folder: Path, staged: Path) -> None:
    """Contents only: a memory stick's read-only modes would stop us replacing the model later."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    _check_size(folder, [file.stat().st_size for file in files])
    for file in files:
        target = staged / file.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)


def _check_size(source: Path, sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise UserError(
            f"{source} holds more than {MAX_BYTES // 1_000_000} MB or {MAX_FILES} files.",
            "Use a small model: the large ones cannot follow the game's grammar.",
        )
