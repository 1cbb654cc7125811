"""Results as JUnit XML, which CI servers read."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from voice_game.testing.conversation.timeline import printable
from voice_game.testing.reports.text import explanation, transcript
from voice_game.testing.script.runner import Result


def junit_xml(results: Sequence[Result]) -> bytes:
    root = Element("testsuites", _counts(results))
    suite = SubElement(root, "testsuite", {"name": "voice-game", **_counts(results)})
    for result in results:
        path = printable(str(result.case.script.path))
        name, time = printable(result.case.title), f"{result.seconds_taken:.3f}"
        case = SubElement(suite, "testcase", classname=path, file=path, name=name, time=time)
        if result.failure:
            case.set("line", str(result.failure.place.line))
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
