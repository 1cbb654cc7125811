"""One result as a web page that needs no other file: a player, a timeline and the transcript."""

import base64
import hashlib
import html
import io
import math
from importlib.resources import files
from pathlib import Path
from string import Template

import numpy as np
import soundfile

from voice_game.core.errors import printable
from voice_game.simulation.timeline import Moment, Origin, clock
from voice_game.testing.reports.text import findings, verdict
from voice_game.testing.runner import Result

_COLUMNS = 800  # The timeline's width in page.html.
_HALF_HEIGHT = 30


def report_page(result: Result, audio: Path) -> str:
    flac, peaks, seconds = _compress(audio)
    style, script = _asset("page.css"), _asset("page.js")
    return Template(_asset("page.html")).substitute(
        policy=(
            "default-src 'none'; media-src data:; img-src data:; "
            f"style-src {_hash(style)}; script-src {_hash(script)}"
        ),
        style=style,
        script=script,
        outcome="Failed" if result.failure else "Passed",
        title=_text(result.case.title),
        summary=_text(f"{result.case.script.path} {verdict(result)}"),
        failure=_failure(result),
        audio=base64.b64encode(flac).decode(),
        seconds=f"{seconds:.2f}",
        length=clock(seconds),
        waveform=_waveform(peaks),
        marks=_marks(result, seconds),
        rows="\n".join(_row(line, moment) for line, moment in result.moments),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _text(text: str) -> str:
    return html.escape(printable(text))


def _compress(audio: Path) -> tuple[bytes, list[float], float]:
    """The audio as FLAC, its peak in each column of the timeline, and its length."""
    flac, peaks = io.BytesIO(), []
    with (
        soundfile.SoundFile(audio) as wav,
        soundfile.SoundFile(flac, "w", wav.samplerate, 1, format="FLAC") as out,
    ):
        for block in wav.blocks(math.ceil(wav.frames / _COLUMNS) or 1, dtype="float32"):
            out.write(block)
            peaks.append(float(np.abs(block).max()))
        seconds = wav.frames / wav.samplerate
    return flac.getvalue(), peaks, seconds


def _waveform(peaks: list[float]) -> str:
    scale = _HALF_HEIGHT / (max(peaks, default=0) or 1)
    step = _COLUMNS / (len(peaks) or 1)
    heights = (max(peak * scale, 0.3) for peak in peaks)
    return "".join(f"M{x * step:.1f} {-h:.1f}v{2 * h:.1f}" for x, h in enumerate(heights))


def _marks(result: Result, seconds: float) -> str:
    times = (moment.seconds for _, moment in result.moments if moment.origin is Origin.PLAYER)
    return "".join(f"M{time / seconds * _COLUMNS:.1f} 34v10" for time in times if time < seconds)


def _failure(result: Result) -> str:
    if result.failure is None:
        return ""
    terms = "".join(f"<dt>{label}</dt><dd>{_text(text)}</dd>" for label, text in findings(result))
    heading = f"<h2>What went wrong, at line {result.failure.location.line}</h2>"
    return f'<section class="failure">{heading}<dl>{terms}</dl></section>'


def _row(line: int, moment: Moment) -> str:
    time = clock(moment.seconds)
    button = f'<button value="{moment.seconds:.2f}" aria-label="Play from {time}">{time}</button>'
    step = line if moment.origin is Origin.PLAYER else ""
    cells = "".join(f"<td>{c}</td>" for c in (button, step, moment.origin, _text(moment.text)))
    return f'<tr class="{moment.origin.name.lower()}">{cells}</tr>'
