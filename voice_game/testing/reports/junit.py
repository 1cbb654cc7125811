"""Results as the JUnit XML that CI servers read."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from voice_game.core.errors import printable
from voice_game.testing.reports import text
from voice_game.testing.results import Result, Sweep


def junit_xml(sweeps: Sequence[Sweep]) -> bytes:
    """A test case for each run, or one for a whole script that has a pass rate."""
    cases = [
        case
        for sweep in sweeps
        for case in ([_of_sweep(sweep)] if sweep.pass_rate else map(_of_run, sweep.results))
    ]
    counts = {
        "tests": str(len(cases)),
        "failures": str(sum(case.find("failure") is not None for case in cases)),
        "errors": "0",
        "time": f"{sum(float(case.attrib['time']) for case in cases):.3f}",
    }
    root = Element("testsuites", counts)
    SubElement(root, "testsuite", {"name": "voice-game", **counts}).extend(cases)
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def _of_run(result: Result) -> Element:
    case = _case(result.title, [result])
    if result.failures:
        first = result.failures[0]
        case.set("line", str(first.location.line))
        failure = SubElement(case, "failure", message=printable(first.summary))
        others = (printable(each.summary) for each in result.failures[1:])
        failure.text = "\n".join([text.explanation(result), *others])
    else:
        SubElement(case, "system-out").text = text.transcript(result)
    return case


def _of_sweep(sweep: Sweep) -> Element:
    case, summary = _case(sweep.title, sweep.results), text.sweep_summary(sweep)
    if sweep.passed:
        SubElement(case, "system-out").text = summary
    else:
        SubElement(case, "failure", message=printable(text.tally(sweep))).text = summary
    return case


def _case(title: str, results: Sequence[Result]) -> Element:
    path, time = printable(str(results[0].path)), sum(each.seconds_taken for each in results)
    return Element("testcase", classname=path, file=path, name=printable(title), time=f"{time:.3f}")
