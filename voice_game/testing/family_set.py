"""Proves a family's set with no script: each name that a child would say, in every voice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from voice_game.settings.schema import Settings
from voice_game.simulation.parts import open_parts, shared_content
from voice_game.simulation.voices import usable_voices
from voice_game.testing.loading import Script, load_script, settings_for_tests
from voice_game.testing.results import Result
from voice_game.testing.suite import Plan, plan

_SCRIPTS = Path(__file__).with_name("sets")  # One for each list whose names a child says.


def plans_for_set(path: Path, voices: Sequence[str], rooms: Sequence[str]) -> list[Plan]:
    """For the lists that it changes, or for them all if it changes no name."""
    own = open_parts(settings_for_tests({"set": path.absolute()})).content.pieces
    usual = shared_content(Settings()).pieces
    forms = {
        kind: [form for piece in own[kind] for form in dict.fromkeys(piece.forms)]
        for kind in sorted(script.stem for script in _SCRIPTS.glob("*.yaml"))
    }
    changed = [k for k in forms if {*forms[k]} != {f for piece in usual[k] for f in piece.forms}]
    scripts = (_script(kind, forms[kind], path) for kind in changed or forms)
    plans = (plan(script, voices or usable_voices(), rooms) for script in scripts)
    return [replace(each, lost_in=_lost, about=path) for each in plans]


def _script(kind: str, forms: list[str], path: Path) -> Script:
    script = load_script(_SCRIPTS / f"{kind}.yaml")
    steps = [step.model_copy(update={"each": {"name": tuple(forms)}}) for step in script.file.steps]
    changes = {"steps": tuple(steps), "settings": Settings(set=path.absolute())}
    return replace(script, file=script.file.model_copy(update=changes))


def _lost(results: Sequence[Result]) -> list[str]:
    """One bad name among 24 would hardly show in the rate."""
    misses = Counter(failure.values for result in results for failure in result.failures)
    return [name for name, count in misses.items() if name and 2 * count > len(results)]
