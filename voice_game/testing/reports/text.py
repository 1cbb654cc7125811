"""Results as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from voice_game.core.errors import printable
from voice_game.simulation.scoring import Fate, Scorecard
from voice_game.simulation.timeline import clock, in_brief
from voice_game.testing.results import Failure, Result, Sweep

Table = list[list[str]]  # The first row is its header.

_LONGEST_FINDING = 600  # Letters. The transcript has all of it.
_MOST_REASONS = 3
_MOST_MISSES = 20


def verdict(result: Result, *, tolerated: bool = False) -> str:
    """`tolerated` says that a pass rate decides, and not this run."""
    outcome = "passed" if not result.failures else "missed" if tolerated else "FAILED"
    count = f" {result.cases - result.cases_passed} of {result.cases}"
    outcome += count if result.failures and result.cases > 1 else ""
    return f"{outcome} ({clock(result.seconds_played)} of play in {result.seconds_taken:.1f} s)"


def findings(result: Result, failure: Failure) -> Iterator[tuple[str, str]]:
    """What a failure expected, found and heard, each with its label."""
    yield "Line", _shortened(failure.source)
    if failure.values:
        yield "For", failure.values
    for mismatch in failure.mismatches:
        yield "Expected", mismatch.expected
        if mismatch.found != failure.heard:
            yield "Found", _shortened(mismatch.found)
    yield "Heard", _shortened(failure.heard)
    whys = [why for index in failure.moments if (why := result.moments[index][1].why)]
    yield from (("Why", in_brief(why)) for why in whys[-_MOST_REASONS:])


def transcript(result: Result, moments: range | None = None) -> str:
    shown = result.moments[moments.start : moments.stop] if moments else result.moments
    return "\n".join(str(moment) for _, moment in shown)


def explanation(result: Result) -> str:
    """Of its first failure. The cause comes last, where a long transcript cannot push it away."""
    failure = result.failures[0]
    moments = failure.moments if failure.values else range(failure.moments.stop)
    lines = ["Transcript so far:", transcript(result, moments), ""]
    lines += [f"{failure.location}: {result.title} failed"]
    lines += [f"  {label + ':':<9} {text}" for label, text in findings(result, failure)]
    return printable("\n".join(lines))


def aftermath(result: Result) -> str:
    """Its explanation if it failed, and its files if it has any."""
    lines = [f"\n{explanation(result)}\n"] if result.failures else []
    if result.page:
        lines += [f"  Report: {result.page}", f"  Audio:  {result.page.with_suffix('.wav')}"]
    return "\n".join(lines)


def sweep_summary(sweep: Sweep) -> str:
    failed = [result for result in sweep.results if result.failures]
    misses = [
        f"  [{result.variant}] line {failure.location.line}: {failure.wanted}; "
        f"heard {_shortened(failure.heard)}"
        for result in failed
        for failure in result.failures
    ]
    if len(misses) > _MOST_MISSES:
        misses[_MOST_MISSES:] = [f"  and {len(misses) - _MOST_MISSES} more"]
    parts = (
        aftermath(failed[0]).lstrip("\n") if failed and not sweep.passed else "",
        "\n".join(["Missed:", *misses]) if misses else "",
        *map(_aligned, sweep_tables(sweep)),
        f"{sweep.title} {'passed' if sweep.passed else 'FAILED'}: {tally(sweep)}",
    )
    return printable("\n\n".join(filter(None, parts)))


def tally(sweep: Sweep) -> str:
    needed = f", where {100 * sweep.pass_rate:g}% are needed" if sweep.pass_rate else ""
    lost = f". Missed more often than not: {', '.join(sweep.lost)}" if sweep.lost else ""
    share = sweep.cases_passed / sweep.cases
    return f"{sweep.cases_passed} of {sweep.cases} cases ({share:.1%}){needed}{lost}"


def sweep_tables(sweep: Sweep) -> Iterator[Table]:
    """What became of the phrases by voice, and what was taken for what."""
    spoken = [(result.voice, each) for result in sweep.results for each in result.spoken]
    voices = Counter(voice for voice, _ in spoken)
    cards = {name: Scorecard(each for voice, each in spoken if voice == name) for name in voices}
    whole = Scorecard(each for _, each in spoken)
    if whole.total:
        rows = [[name, str(c.total), *(str(c.fates[f]) for f in Fate)] for name, c in cards.items()]
        shares = (f"{whole.fates[fate]} ({whole.share(fate):.0%})" for fate in Fate)
        header = ["Voice", "Phrases", *(fate.capitalize() for fate in Fate)]
        yield [header, *rows, ["All", str(whole.total), *shares]]
    if whole.confusions:
        ranked = sorted(
            whole.confusions.items(), key=lambda c: (-whole.unchecked[c[0]], -c[1], c[0])
        )
        rows = [[*pair, str(count), str(whole.unchecked[pair])] for pair, count in ranked]
        yield [["Said", "Taken for", "Times", "Unchecked"], *rows]


def totals(sweeps: Sequence[Sweep]) -> str:
    """A script with a pass rate counts once."""
    passes = [
        passed
        for sweep in sweeps
        for passed in (
            [sweep.passed] if sweep.pass_rate else (not r.failures for r in sweep.results)
        )
    ]
    return f"{sum(passes)} passed, {len(passes) - sum(passes)} failed"


def _aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _shortened(text: str) -> str:
    half = _LONGEST_FINDING // 2
    return text if len(text) <= _LONGEST_FINDING else f"{text[:half]} ... {text[-half:]}"
