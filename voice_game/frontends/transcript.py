"""Prints the conversation: as JSON events for programs, or as a transcript for a grown-up."""

import json
from collections.abc import Callable

from voice_game.core.reports import Heard, Prompt, Report, Said, Sounded, Table
from voice_game.dialogue.dialogue import Dialogue


def printer(dialogue: Dialogue, *, as_json: bool, echo: bool) -> Callable[[Report], None]:
    return print_json if as_json else Transcript(dialogue.sketch, echo=echo)


def print_json(report: Report) -> None:
    print(json.dumps(report.to_json()), flush=True)


class Transcript:
    """Plain lines with no markup or colour, so that names stay text and a screen reader copes."""

    def __init__(self, sketch: Callable[[], list[str]], *, echo: bool) -> None:
        self._sketch = sketch
        self._echo = echo
        self._position_is_stale = False

    def __call__(self, report: Report) -> None:
        match report:
            case Said(text, robot):
                print(f"{(robot or 'speaker').title():<8} {text}", flush=True)
            case Sounded(name) if not name.startswith("cue."):
                print(f"Sound    ({name.partition('.')[2]})", flush=True)
            case Heard(text, intent, _, sure) if self._echo:
                note = ("" if sure else " (unsure)") if intent else " (not understood)"
                if intent or not sure:  # Talk that was not for the speaker is nobody's business.
                    print(f"Player   {_printable(text) or '(a sound)'}{note}", flush=True)
            case Table():
                self._position_is_stale = True
            case Prompt() if self._position_is_stale:
                self._position_is_stale = False
                for line in self._sketch():
                    print(f"         | {line}", flush=True)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
