"""What the players can do in a simulated conversation, a step at a time or to a game's end."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from voice_game.audio.files import read_blocks
from voice_game.audio.samples import Samples
from voice_game.core.reports import Heard
from voice_game.dialogue.states.places import OFFER, PICK
from voice_game.simulation import answers, signals
from voice_game.simulation.engine import Cut, Engine, StuckError
from voice_game.simulation.reply import Reply, contains
from voice_game.simulation.scoring import Spoken
from voice_game.simulation.signals import seconds_sounding
from voice_game.simulation.talkers import Talker, speak, talked_over
from voice_game.simulation.voices import DEFAULT_VOICE

Until = Cut | str | float | None

_MOST_ACTIONS = 1000
_MOST_WITHOUT_A_MOVE = 100
_TRIES_IN_WORDS = 2  # Before it claps, as a child would be told to.


class Conversation:
    """Each action returns once the speaker has replied and is waiting for the players.

    With `until`, some words or a number of seconds, it returns at that point of the reply, so that
    the next action interrupts.
    """

    def __init__(self, engine: Engine, voice: str = DEFAULT_VOICE, until: Until = None) -> None:
        self._engine = engine
        self._voice = voice
        self._noises = 0
        self._meant = Heard("")  # By the last phrase that was not a reply to a check.
        self.opening: Reply = engine.start(_cut(until))

    def say(
        self,
        phrase: str,
        *,
        voice: str | None = None,
        manner: str | None = None,
        meanwhile: Talker | Mapping[str, Any] | str | None = None,
        until: Until = None,
    ) -> Reply:
        """`manner` is "stammer", "whisper" or "shout"."""
        engine = self._engine
        meant = engine.meaning_of(phrase)
        self._meant = self._meant if answers.is_asked_to_confirm(engine) else meant
        samples = speak(phrase, voice or self._voice, manner)
        label, length = f"{phrase} ({manner})" if manner else phrase, seconds_sounding(samples)
        if other := _talker(meanwhile):
            samples, length = talked_over(samples, other), length + max(-other.after, 0)
            label += f' (over "{other.say}")'
        reply = engine.make_sound([samples], label, _cut(until), length=length)
        fits_template = meant.intent is not None and not meant.loose
        reply.spoken = [Spoken(phrase, meant, reply.heard, required=fits_template)]
        reply.misheard = int(reply.spoken[0].misheard)
        return reply

    def right_answer(self, prefer: Sequence[str] = ()) -> str:
        """Of the answers on offer, the first of `prefer`, or a card's right one, or the first."""
        return answers.right_answer(self._engine, self._meant, prefer)

    def wrong_answer(self) -> str:
        return answers.wrong_answer(self._engine, self._meant)

    def play(
        self, recording: str | os.PathLike[str], *, delay: float | None = None, until: Until = None
    ) -> Reply:
        """A sound file, at the level at which it was recorded."""
        path = Path(recording)
        label = f"(recording {path.name})"
        return self._engine.make_sound(read_blocks(path), label, _cut(until), delay=delay)

    def clap(self, *, until: Until = None) -> Reply:
        return self._make_noise(signals.clap(self._noises + 1), "(claps)", until)

    def make_noise(self, name: str, *, until: Until = None) -> Reply:
        """A "knock", "clink" or "rustle"."""
        return self._make_noise(signals.household_noise(name, self._noises), f"(a {name})", until)

    def press_button(self, *, until: Until = None) -> Reply:
        return self._engine.press_button(_cut(until))

    def stay_silent(self, seconds: float, *, until: Until = None) -> Reply:
        return self._engine.stay_silent(seconds, _cut(until))

    def wait(self, *, until: Until = None) -> Reply:
        """Stay silent until the speaker goes on by itself."""
        return self._engine.wait(_cut(until))

    def restart(self, *, asleep: bool = False, until: Until = None) -> Reply:
        """Cut the power, and bring it back."""
        return self._engine.restart(_cut(until), asleep=asleep)

    def autoplay(self, *, claps_only: bool = False, prefer: Sequence[str] = ()) -> Reply:
        """Give right answers to the end of a game. The reply holds all that was said on the way."""
        self._meant = Heard("")
        return Autoplayer(self, self._engine, prefer, claps_only=claps_only).finish_game()

    @contextlib.contextmanager
    def trying(self) -> Iterator[None]:
        """Whatever happens inside, the question that is open now is open again afterwards."""
        mark, meant = self._engine.mark(), self._meant
        try:
            yield
        finally:
            self._engine.rewind(mark)
            self._meant = meant

    def _make_noise(self, samples: Samples, label: str, until: Until) -> Reply:
        self._noises += 1
        return self._engine.make_sound(
            [samples], label, _cut(until), length=seconds_sounding(samples)
        )


def _talker(given: Talker | Mapping[str, Any] | str | None) -> Talker | None:
    if isinstance(given, Mapping):
        return Talker(**given)
    return Talker(given) if isinstance(given, str) else given


def _cut(until: Until) -> Cut | None:
    if isinstance(until, str):
        return Cut(at=until)
    return until if until is None or isinstance(until, Cut) else Cut(after=until)


class Autoplayer:
    def __init__(
        self, players: "Conversation", engine: Engine, prefer: Sequence[str], *, claps_only: bool
    ) -> None:
        self._players = players
        self._engine = engine
        self._prefer = prefer
        self._claps_only = claps_only
        self._misses = 0

    def finish_game(self) -> Reply:
        whole, table, idle = Reply(started=self._engine.seconds), self._engine.table, 0
        for _ in range(_MOST_ACTIONS):
            whole = whole.followed_by(self._act(self._engine.reply))
            if whole.winners is not None:
                return whole
            table, idle = whole.table, idle + 1 if whole.table == table else 0
            if idle == _MOST_WITHOUT_A_MOVE:
                raise StuckError(f"{idle} answers in a row made no move, in {whole.state}")
        raise StuckError(f"the game had not ended after {_MOST_ACTIONS:,} answers")

    def _act(self, last: Reply) -> Reply:
        if last.state.startswith(PICK):
            return self._pick(last)
        if last.state == OFFER:
            return self._players.wait()
        if self._claps_only:
            return self._players.clap()
        if self._misses >= _TRIES_IN_WORDS or not last.choices:
            in_game = last.state.startswith(("awake", "repair"))
            self._misses *= in_game
            return self._players.clap() if in_game else self._players.press_button()
        reply = self._players.say(self._players.right_answer(self._prefer))
        self._misses = self._misses + 1 if reply.misheard else 0
        return reply

    def _pick(self, last: Reply) -> Reply:
        self._misses = 0
        if last.state == f"{PICK}.ready":
            return self._players.clap()
        offered = last.state == f"{PICK}.option" and contains(
            last.sentences[-1:], answers.best_of(self._engine.options, last.table, self._prefer)
        )
        return self._players.clap() if offered else self._players.wait()
