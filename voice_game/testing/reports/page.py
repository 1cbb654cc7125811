"""Results as web pages. A run's needs no other file: it has a player, a waveform and a timeline."""

import base64
import hashlib
import html
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

import numpy as np
import soundfile

from voice_game.core.errors import printable
from voice_game.hearing.explanation import Explanation
from voice_game.simulation.timeline import Moment, Origin, clock, in_brief, meaning
from voice_game.testing.reports import text
from voice_game.testing.results import Failure, Result, Sweep

_COLUMNS = 800  # The timeline's width in page.html.
_HALF_HEIGHT = 30
_LONGEST_HELD = 600  # Seconds. A longer sound stays in its WAV file, beside the page.
_LIKELIEST = 6


def report_page(result: Result, audio: Path, wav_name: str) -> str:
    seconds = soundfile.info(audio).duration
    body = Template(_asset("page.html")).substitute(
        summary=_text(f"{result.path} {text.verdict(result)}"),
        failures=_links_to(result.failures),
        audio=_as_flac(audio) if seconds <= _LONGEST_HELD else quote(wav_name),
        seconds=f"{seconds:.2f}",
        length=clock(seconds),
        waveform=_waveform(audio),
        marks=_marks(result, seconds),
        rows="\n".join(_timeline(result)),
    )
    return _framed(result.title, body, failed=bool(result.failures), script=_asset("page.js"))


def index_page(sweeps: Sequence[Sweep]) -> str:
    """The scripts that failed come first, and so do their runs that failed."""
    sections = []
    for sweep in sorted(sweeps, key=lambda each: each.passed):
        outcome = "Passed" if sweep.passed else "Failed"
        runs = sorted(sweep.results, key=lambda result: not result.failures)
        sections += [
            f'<h2><span class="{outcome}">{outcome}:</span> {_text(sweep.title)}</h2>',
            f"<p>{_text(text.tally(sweep))}</p>",
            *(_table([map(_text, row) for row in table]) for table in text.sweep_tables(sweep)),
            _table([("Run", "Result", "First miss"), *(_run_cells(r, sweep) for r in runs)]),
        ]
    failed = not all(sweep.passed for sweep in sweeps)
    return _framed(text.totals(sweeps), "\n".join(sections), failed=failed)


def _run_cells(result: Result, sweep: Sweep) -> Iterator[str]:
    name = _text(result.variant)
    yield f'<a href="./{quote(result.page.name)}">{name}</a>' if result.page else name
    yield _text(text.verdict(result, tolerated=bool(sweep.pass_rate)))
    yield _text(result.failures[0].wanted) if result.failures else ""


def _framed(title: str, body: str, *, failed: bool, script: str = "") -> str:
    style = _asset("page.css")
    return Template(_asset("frame.html")).substitute(
        policy=(
            "default-src 'none'; media-src data: file: 'self'; img-src data:; "
            f"style-src {_hash(style)}; script-src {_hash(script)}"
        ),
        style=style,
        script=script and f"<script>{script}</script>",
        outcome="Failed" if failed else "Passed",
        title=_text(title),
        body=body,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _text(words: str) -> str:
    return html.escape(printable(words))


def _table(rows: Sequence[Iterable[str]]) -> str:
    """Of cells that are HTML already. The first row is the header."""
    head = "".join(f'<th scope="col">{cell}</th>' for cell in rows[0])
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows[1:])
    return f'<table class="figures"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _as_flac(audio: Path) -> str:
    flac = io.BytesIO()
    with (
        soundfile.SoundFile(audio) as wav,
        soundfile.SoundFile(flac, "w", wav.samplerate, 1, format="FLAC") as out,
    ):
        for block in wav.blocks(wav.samplerate, dtype="int16"):
            out.write(block)
    return f"data:audio/flac;base64,{base64.b64encode(flac.getvalue()).decode()}"


def _waveform(audio: Path) -> str:
    with soundfile.SoundFile(audio) as wav:
        columns = wav.blocks(math.ceil(wav.frames / _COLUMNS) or 1, dtype="float32")
        peaks = [float(np.abs(block).max()) for block in columns]
    scale = _HALF_HEIGHT / (max(peaks, default=0) or 1)
    step = _COLUMNS / (len(peaks) or 1)
    heights = (max(peak * scale, 0.3) for peak in peaks)
    return "".join(f"M{x * step:.1f} {-h:.1f}v{2 * h:.1f}" for x, h in enumerate(heights))


def _marks(result: Result, seconds: float) -> str:
    times = (moment.seconds for _, moment in result.moments if moment.origin is Origin.PLAYER)
    return "".join(f"M{time / seconds * _COLUMNS:.1f} 34v10" for time in times if time < seconds)


def _links_to(failures: Sequence[Failure]) -> str:
    links = "".join(
        f'<li><a href="#failure-{number}">Line {failure.location.line}: '
        f"{_text(failure.wanted)}</a></li>"
        for number, failure in enumerate(failures, 1)
    )
    return links and f"<ul>{links}</ul>"


def _timeline(result: Result) -> Iterator[str]:
    """Each failure stands just above the reply that it is about."""
    above = {failure.moments.start: (n, failure) for n, failure in enumerate(result.failures, 1)}
    failing = {index for failure in result.failures for index in failure.moments}
    for index in range(len(result.moments) + 1):
        if index in above:
            yield _failure_row(result, *above[index])
        if index < len(result.moments):
            yield _row(*result.moments[index], failing=index in failing)


def _failure_row(result: Result, number: int, failure: Failure) -> str:
    found = (pair for pair in text.findings(result, failure) if pair[0] != "Why")
    terms = "".join(f"<dt>{label}</dt><dd>{_text(words)}</dd>" for label, words in found)
    heading = f"<h3>What went wrong, at line {failure.location.line}</h3>"
    cell = f'<td colspan="4" id="failure-{number}" tabindex="-1">{heading}<dl>{terms}</dl></td>'
    return f'<tr class="failure">{cell}</tr>'


def _row(line: int, moment: Moment, *, failing: bool) -> str:
    time = clock(moment.seconds)
    start = max(moment.seconds - moment.why.start, 0) if moment.why else moment.seconds
    button = f'<button value="{start:.2f}" aria-label="Play from {time}">{time}</button>'
    step = line if line and moment.origin is Origin.PLAYER else ""
    what = _why(moment.text, moment.why, is_open=failing) if moment.why else _text(moment.text)
    cells = "".join(f"<td>{cell}</td>" for cell in (button, step, moment.origin, what))
    return f'<tr class="{moment.origin.name.lower()}{" failing" * failing}">{cells}</tr>'


def _why(heard: str, why: Explanation, *, is_open: bool) -> str:
    """It lists the likeliest alternatives, and the best for each command however far behind."""
    best = {meaning(each.intent or "", each.slots): each for each in reversed(why.alternatives)}
    rows = [
        (_text(each.text), f"{each.score:.1f}", _text(meaning(each.intent or "", each.slots)))
        for rank, each in enumerate(why.alternatives)
        if rank < _LIKELIEST or each in best.values()
    ]
    table = _table([("Alternative", "Score", "Command"), *rows]) if rows else ""
    summary = f"<summary>{_text(heard)}</summary>"
    return f"<details{' open' * is_open}>{summary}<p>{_text(in_brief(why))}.</p>{table}</details>"
