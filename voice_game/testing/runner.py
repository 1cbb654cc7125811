"""Runs one case of a script: to its first failure, or past one in a step that has "each"."""

import contextlib
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from voice_game.audio.files import WavWriter
from voice_game.core.errors import UserError
from voice_game.core.reports import Heard
from voice_game.simulation.conversation import Conversation
from voice_game.simulation.engine import Cut, Engine, StuckError
from voice_game.simulation.parts import open_parts
from voice_game.simulation.reply import Reply
from voice_game.simulation.scoring import Spoken
from voice_game.simulation.timeline import Moment
from voice_game.storage.script_format import NO_INTENT
from voice_game.testing.cases import Case, Try
from voice_game.testing.expectations import Mismatch, mismatches, what_was_heard
from voice_game.testing.results import Failure, Result
from voice_game.testing.start import opening_of, settings_of
from voice_game.testing.steps import Step


def run_case(
    case: Case, *, audio: Path | None = None, on_step: Callable[[], object] = lambda: None
) -> Result:
    """`audio` is a WAV file to write the conversation to."""
    settings = settings_of(case.script)
    opening, parts = opening_of(case, settings), open_parts(settings)
    started = time.perf_counter()
    run = _Run(case, on_step)
    with WavWriter(audio) if audio else contextlib.nullcontext() as wav:
        engine = Engine(parts, opening, run.note, wav)
        run.take_steps(engine)
        engine.close()
    run.result.seconds_played = engine.seconds
    run.result.seconds_taken = time.perf_counter() - started
    return run.result


def cut_for(step: Step) -> Cut | None:
    """Where it breaks into the reply before it, if it does."""
    moment = step.interrupt
    return Cut(moment.at, moment.part, moment.after) if moment else None


def act(
    players: Conversation, step: Step, cut: Cut | None, beside: Callable[[str], Path] = Path
) -> Reply:
    if step.say or step.answer:
        answer = players.right_answer if step.answer == "right" else players.wrong_answer
        other = step.meanwhile.model_dump() if step.meanwhile else None
        phrase = step.say or answer()
        return players.say(phrase, voice=step.voice, manner=step.manner, meanwhile=other, until=cut)
    if step.recording:
        return players.play(beside(step.recording), delay=step.delay, until=cut)
    if step.noise:
        return players.make_noise(step.noise, until=cut)
    if step.silence:
        return players.stay_silent(step.silence, until=cut)
    if step.restart:
        return players.restart(asleep=step.asleep, until=cut)
    if step.autoplay:
        return players.autoplay(claps_only=step.autoplay == "claps")
    simple = players.clap if step.clap else players.press_button if step.button else players.wait
    return simple(until=cut)


def mismatch_of(error: Exception) -> Mismatch:
    if isinstance(error, StuckError):
        return Mismatch("stuck", "the game to go on", str(error))
    place = traceback.extract_tb(error.__traceback__)[-1]
    found = f"{type(error).__name__}: {error}, at {place.filename}:{place.lineno}"
    return Mismatch("crash", "the program not to crash", found)


class _Run:
    def __init__(self, case: Case, on_step: Callable[[], object]) -> None:
        self.result = Result(
            case.script.path, case.title, case.variant, case.voice, cases=case.size
        )
        self._case, self._script, self._on_step = case, case.script, on_step
        self._keys: tuple[str | int, ...] = ("steps",)
        self._line = self._script.location("steps").line
        self._reply = Reply()
        self._reply_began = 0  # Among the moments.
        self._has_values = any(tries[0].values for tries in case.steps)

    def note(self, moment: Moment) -> None:
        self.result.moments.append((self._line, moment))

    def take_steps(self, engine: Engine) -> None:
        try:
            players = Conversation(engine, self._case.voice, self._cut_after(-1))
            self._reply = players.opening
            for index, tries in enumerate(self._case.steps):
                self._keys, step = ("steps", index), tries[0].step
                self._line = self._script.location(*self._keys).line
                if step.interrupt and not engine.was_cut:
                    return self._fail([_too_late(step, self._reply)], "interrupt")
                for each in tries:
                    with players.trying() if step.each else contextlib.nullcontext():
                        passed = self._take(players, each, self._cut_after(index))
                    if not (passed or step.each):
                        return None
        except UserError:
            raise
        except Exception as error:
            self._reply = engine.reply
            self._fail([mismatch_of(error)])
        return None

    def _take(self, players: Conversation, attempt: Try, cut: Cut | None) -> bool:
        step = attempt.step
        if step.actions:
            self._reply_began = len(self.result.moments)
            self._reply = act(players, step, cut, self._script.beside)
            if attempt.values and step.say:  # A name that the set lacks must not pass as talk.
                self._reply.spoken = [replace(self._reply.spoken[0], required=True)]
                self._reply.misheard = int(self._reply.spoken[0].misheard)
            if attempt.values or not self._has_values:
                self.result.spoken += _spoken_in(step, self._reply)
        if wrong := list(mismatches(step.expect, self._reply)) if step.expect else []:
            self._fail(wrong, "expect", wrong[0].key, values=attempt.values if step.each else "")
        self._on_step()
        return not wrong

    def _fail(self, wrong: list[Mismatch], *keys: str, values: str = "") -> None:
        location = self._script.location(*self._keys, *keys)
        source, heard = self._script.source(location.line), what_was_heard(self._reply)
        moments = range(self._reply_began, len(self.result.moments))
        self.result.failures.append(Failure(location, source, wrong, heard, moments, values))

    def _cut_after(self, index: int) -> Cut | None:
        steps = self._case.steps
        later = (steps[each][0].step for each in range(index + 1, len(steps)))
        return next((cut_for(step) for step in later if step.actions), None)


def _spoken_in(step: Step, reply: Reply) -> list[Spoken]:
    """What a step expects is what was meant, which is the only way to know it of a recording."""
    expect = step.expect
    if not (expect and expect.intent) or step.autoplay or not (reply.spoken or step.recording):
        return reply.spoken
    spoken = (
        reply.spoken[0] if reply.spoken else Spoken(str(step.recording), Heard(""), reply.heard)
    )
    if (intent := expect.intent.lower()) == NO_INTENT:
        return [replace(spoken, meant=Heard(""), required=False)]
    alike = [each.slots for each in (spoken.meant, *reversed(reply.heard)) if each.intent == intent]
    # A script's values are text, in any letter case.
    as_heard = {str(value).casefold(): value for slots in alike for value in slots.values()}
    written = {slot: as_heard.get(v.casefold(), v) for slot, v in (expect.slots or {}).items()}
    slots = written if expect.slots is not None else next(iter(alike), {})
    return [replace(spoken, meant=Heard("", intent, slots), required=True)]


def _too_late(step: Step, reply: Reply) -> Mismatch:
    words = step.interrupt.at if step.interrupt else None
    if words and not reply.says(words):
        return Mismatch("interrupt", f'to interrupt at "{words}"', "the speaker never said that")
    return Mismatch("interrupt", "to interrupt the speaker", "it had already finished")
