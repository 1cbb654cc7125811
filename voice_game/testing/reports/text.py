"""Results as plain text."""

from collections.abc import Iterator, Sequence

from voice_game.testing.conversation.timeline import clock, printable
from voice_game.testing.script.runner import Result

_LONGEST_FINDING = 600  # Letters. The transcript has all of it.


def verdict(result: Result) -> str:
    outcome = "FAILED" if result.failure else "passed"
    return f"{outcome} ({clock(result.seconds_played)} of play in {result.seconds_taken:.1f} s)"


def findings(result: Result) -> Iterator[tuple[str, str]]:
    """What a failure expected, found and heard, each with its label."""
    if result.failure:
        yield "Line", _shortened(result.case.script.source(result.failure.place.line))
        for mismatch in result.failure.mismatches:
            yield "Expected", mismatch.expected
            if mismatch.found != result.failure.heard:
                yield "Found", _shortened(mismatch.found)
        yield "Heard", _shortened(result.failure.heard)


def transcript(result: Result) -> str:
    return "\n".join(str(moment) for _, moment in result.moments)


def explanation(result: Result) -> str:
    """The transcript comes first, so that a long one does not push the cause off the screen."""
    place = result.failure.place if result.failure else result.case.script.path
    lines = ["Transcript so far:", transcript(result), "", f"{place}: {result.case.title} failed"]
    lines += [f"  {label + ':':<9} {text}" for label, text in findings(result)]
    return printable("\n".join(lines))


def totals(results: Sequence[Result]) -> str:
    failed = sum(result.failure is not None for result in results)
    return f"{len(results) - failed} passed, {failed} failed"


def _shortened(text: str) -> str:
    half = _LONGEST_FINDING // 2
    return text if len(text) <= _LONGEST_FINDING else f"{text[:half]} ... {text[-half:]}"
