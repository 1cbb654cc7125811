"""Runs one case of a script, as far as its first failure."""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voice_game.audio.files import WavWriter
from voice_game.core.errors import Location
from voice_game.simulation.conversation import Conversation
from voice_game.simulation.engine import Cut, Engine, StuckError
from voice_game.simulation.parts import open_parts
from voice_game.simulation.reply import Reply
from voice_game.simulation.timeline import Moment
from voice_game.testing.expectations import Mismatch, mismatches, what_was_heard
from voice_game.testing.loading import Case
from voice_game.testing.start import opening_of, settings_of
from voice_game.testing.steps import Step


@dataclass(frozen=True)
class Failure:
    location: Location
    mismatches: Sequence[Mismatch]
    heard: str

    @property
    def summary(self) -> str:
        return f"{self.location}: expected {self.mismatches[0].expected}"


@dataclass
class Result:
    case: Case
    moments: list[tuple[int, Moment]] = field(default_factory=list)  # Each with its step's line.
    failure: Failure | None = None
    seconds_played: float = 0.0
    seconds_taken: float = 0.0


def run_case(
    case: Case, *, audio: Path | None = None, on_step: Callable[[], object] = lambda: None
) -> Result:
    """`audio` is a WAV file to write the conversation to."""
    settings = settings_of(case.script)
    opening, parts = opening_of(case, settings), open_parts(settings)
    started = time.perf_counter()
    run = _Run(case)
    with WavWriter(audio) if audio else contextlib.nullcontext() as wav:
        engine = Engine(parts, opening, run.note, wav)
        run.result.failure = run.take_steps(engine, on_step)
    run.result.seconds_played = engine.seconds
    run.result.seconds_taken = time.perf_counter() - started
    return run.result


class _Run:
    def __init__(self, case: Case) -> None:
        self.result = Result(case)
        self._script = case.script
        self._steps = case.script.file.steps
        self._location = case.script.location("steps")

    def note(self, moment: Moment) -> None:
        self.result.moments.append((self._location.line, moment))

    def take_steps(self, engine: Engine, on_step: Callable[[], object]) -> Failure | None:
        try:
            players = Conversation(engine, self.result.case.voice, self._cut_after(-1))
            reply = players.opening
            for index, step in enumerate(self._steps):
                self._location = self._script.location("steps", index)
                if step.interrupt and not engine.was_cut:
                    return self._failure(index, reply, [_too_late(step, reply)], "interrupt")
                if step.actions:
                    reply = self._act(players, step, self._cut_after(index))
                if wrong := list(mismatches(step.expect, reply)) if step.expect else []:
                    return self._failure(index, reply, wrong, "expect", wrong[0].key)
                on_step()
        except StuckError as error:
            stuck = Mismatch("", "the game to go on", str(error))
            return Failure(self._location, [stuck], what_was_heard(engine.reply))
        return None

    def _failure(self, index: int, reply: Reply, wrong: list[Mismatch], *keys: str) -> Failure:
        return Failure(self._script.location("steps", index, *keys), wrong, what_was_heard(reply))

    def _cut_after(self, index: int) -> Cut | None:
        """Where the next step that does something breaks in, if it does."""
        later = (self._steps[each] for each in range(index + 1, len(self._steps)))
        moment = next((step.interrupt for step in later if step.actions), None)
        return Cut(moment.at, moment.part, moment.after) if moment else None

    def _act(self, players: Conversation, step: Step, cut: Cut | None) -> Reply:
        if step.say:
            return players.say(step.say, voice=step.voice, until=cut)
        if step.recording:
            return players.play(self._script.beside(step.recording), delay=step.delay, until=cut)
        if step.silence:
            return players.stay_silent(step.silence, until=cut)
        if step.autoplay:
            return players.autoplay(claps_only=step.autoplay == "claps")
        simple = (
            players.clap if step.clap else players.press_button if step.button else players.wait
        )
        return simple(until=cut)


def _too_late(step: Step, reply: Reply) -> Mismatch:
    words = step.interrupt.at if step.interrupt else None
    if words and not reply.says(words):
        return Mismatch("interrupt", f'to interrupt at "{words}"', "the speaker never said that")
    return Mismatch("interrupt", "to interrupt the speaker", "it had already finished")
