"""Results as plain text, and as the JUnit XML that CI servers read."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from voice_game.core.errors import printable
from voice_game.simulation.timeline import clock
from voice_game.testing.runner import Result

_LONGEST_FINDING = 600  # Letters. The transcript has all of it.


def verdict(result: Result) -> str:
    outcome = "FAILED" if result.failure else "passed"
    return f"{outcome} ({clock(result.seconds_played)} of play in {result.seconds_taken:.1f} s)"


def findings(result: Result) -> Iterator[tuple[str, str]]:
    """What a failure expected, found and heard, each with its label."""
    if result.failure:
        yield "Line", _shortened(result.case.script.source(result.failure.location.line))
        for mismatch in result.failure.mismatches:
            yield "Expected", mismatch.expected
            if mismatch.found != result.failure.heard:
                yield "Found", _shortened(mismatch.found)
        yield "Heard", _shortened(result.failure.heard)


def transcript(result: Result) -> str:
    return "\n".join(str(moment) for _, moment in result.moments)


def explanation(result: Result) -> str:
    """The transcript comes first, so that a long one does not push the cause off the screen."""
    location = result.failure.location if result.failure else result.case.script.path
    lines = [
        "Transcript so far:",
        transcript(result),
        "",
        f"{location}: {result.case.title} failed",
    ]
    lines += [f"  {label + ':':<9} {text}" for label, text in findings(result)]
    return printable("\n".join(lines))


def totals(results: Sequence[Result]) -> str:
    failed = sum(result.failure is not None for result in results)
    return f"{len(results) - failed} passed, {failed} failed"


def _shortened(text: str) -> str:
    half = _LONGEST_FINDING // 2
    return text if len(text) <= _LONGEST_FINDING else f"{text[:half]} ... {text[-half:]}"


def junit_xml(results: Sequence[Result]) -> bytes:
    root = Element("testsuites", _counts(results))
    suite = SubElement(root, "testsuite", {"name": "voice-game", **_counts(results)})
    for result in results:
        path = printable(str(result.case.script.path))
        name, time = printable(result.case.title), f"{result.seconds_taken:.3f}"
        case = SubElement(suite, "testcase", classname=path, file=path, name=name, time=time)
        if result.failure:
            case.set("line", str(result.failure.location.line))
            failure = SubElement(case, "failure", message=printable(result.failure.summary))
            failure.text = explanation(result)
        else:
            SubElement(case, "system-out").text = transcript(result)
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def _counts(results: Sequence[Result]) -> dict[str, str]:
    return {
        "tests": str(len(results)),
        "failures": str(sum(result.failure is not None for result in results)),
        "errors": "0",
        "time": f"{sum(result.seconds_taken for result in results):.3f}",
    }
