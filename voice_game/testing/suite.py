"""Runs scripts one after another, and reports on them as `voice-game test` does."""

import contextlib
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from voice_game.core.errors import Location, UserError, printable
from voice_game.simulation.voices import synthetic_voice
from voice_game.storage.paths import cache_dir
from voice_game.testing.loading import Case, cases_of, find_scripts, load_script
from voice_game.testing.reports import text
from voice_game.testing.reports.page import report_page
from voice_game.testing.reports.text import junit_xml
from voice_game.testing.runner import Result, run_case
from voice_game.testing.schema import named_room
from voice_game.testing.start import opening_of, settings_of

_LONGEST_NAME = 50  # Letters, of up to four bytes each.


def gather(paths: Sequence[Path], voices: Sequence[str], rooms: Sequence[str]) -> list[Case]:
    """Every case of every script. A fault in the last is found before the first is run."""
    for voice in voices:
        synthetic_voice(voice).say("yes")
    specs = [named_room(room) for room in rooms]
    cases = []
    for script in map(load_script, find_scripts(paths)):
        cases += cases_of(script, voices, specs)
        opening_of(cases[-1], settings_of(script))
    return cases


def run_suite(cases: Sequence[Case], *, junit: Path | None, reports: Path | None) -> bool:
    """Whether all passed. With no `reports` folder, only failures get a report, in the cache."""
    if junit and junit.suffix in (".yaml", ".yml"):  # As in `--junit *.yaml`.
        raise UserError(f"--junit would replace {junit}.", "Give it a name that ends in .xml.")
    if junit:
        _write(junit, b"")  # Fail now, and leave no result of an earlier run.
    if reports:
        with _writing(reports):
            reports.mkdir(parents=True, exist_ok=True)
    results = []
    for number, (case, name) in enumerate(zip(cases, _file_names(cases), strict=True), 1):
        label = printable(f"[{number}/{len(cases)}] {case.script.path} [{case.variant}]")
        results.append(_run_and_report(case, label, name, reports))
    if junit:
        _write(junit, junit_xml(results))
    print(text.totals(results))
    return not any(result.failure for result in results)


def _run_and_report(case: Case, label: str, name: str, reports: Path | None) -> Result:
    steps = len(case.script.file.steps)
    with tempfile.TemporaryDirectory() as scratch:
        audio = Path(scratch, "conversation.wav")
        with tqdm(desc=label, total=steps, unit="step", leave=False, disable=None) as bar:
            result = run_case(case, audio=audio, on_step=bar.update)
        print(label, text.verdict(result), flush=True)
        if result.failure:
            print(f"\n{text.explanation(result)}\n", flush=True)
        if reports:
            _keep(result, audio, reports, name)
        elif result.failure:
            try:
                _keep(result, audio, cache_dir() / "reports", name)
            except UserError as error:
                print(error, file=sys.stderr)
    return result


def _keep(result: Result, audio: Path, folder: Path, name: str) -> None:
    page, wav = folder / f"{name}.html", folder / f"{name}.wav"
    _write(page, report_page(result, audio).encode())
    with _writing(wav):
        shutil.copyfile(audio, wav)
    print(printable(f"  Report: {page}\n  Audio:  {wav}"), flush=True)


def _file_names(cases: Sequence[Case]) -> Iterator[str]:
    """A different name for each case, and the same names on every run."""
    uses: Counter[str] = Counter()
    for case in cases:
        stem = case.script.path.stem.removesuffix(".voice")
        words = re.findall(r"\w+", f"{stem} {case.variant}".lower())
        name = "-".join(words)[:_LONGEST_NAME]
        uses[name] += 1
        yield name if uses[name] == 1 else f"{name}.{uses[name]}"


def _write(path: Path, data: bytes) -> None:
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Location(path).error(
            f"cannot be written ({error.strerror}).", "Name another."
        ) from None
