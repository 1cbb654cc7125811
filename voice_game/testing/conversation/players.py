"""What the players can do in a simulated conversation."""

import os
from collections.abc import Sequence
from pathlib import Path

from voice_game.devices.audio_files import read_audio
from voice_game.testing import signals
from voice_game.testing.conversation.autoplayer import Autoplayer
from voice_game.testing.conversation.cut import Cut
from voice_game.testing.conversation.engine import Engine
from voice_game.testing.conversation.reply import Reply
from voice_game.testing.voices import DEFAULT_VOICE, synthetic_voice

Until = Cut | str | float | None


class Conversation:
    """Each action returns once the speaker has replied and is waiting for the players.

    With `until`, some words or a number of seconds, it returns at that point of the reply, so that
    the next action interrupts.
    """

    def __init__(self, engine: Engine, voice: str = DEFAULT_VOICE, until: Until = None) -> None:
        self._engine = engine
        self._voice = voice
        self._claps = 0
        self.opening: Reply = engine.start(_cut(until))

    def say(self, phrase: str, *, voice: str | None = None, until: Until = None) -> Reply:
        meant = self._engine.meaning_of(phrase)
        samples = synthetic_voice(voice or self._voice).say(phrase)
        reply = self._engine.make_sound(samples, phrase, _cut(until))
        acted_on = [(h.intent, dict(h.slots)) for h in reply.heard if h.intent and h.sure]
        wanted = [(meant.intent, dict(meant.slots))] if meant.intent else []
        reply.misheard = int(acted_on != wanted)
        return reply

    def play(
        self, recording: str | os.PathLike[str], *, delay: float | None = None, until: Until = None
    ) -> Reply:
        """A WAV or FLAC file, at the level at which it was recorded."""
        path = Path(recording)
        label = f"(recording {path.name})"
        return self._engine.make_sound(read_audio(path), label, _cut(until), delay)

    def clap(self, *, until: Until = None) -> Reply:
        self._claps += 1
        return self._engine.make_sound(signals.clap(self._claps), "(claps)", _cut(until))

    def press_button(self, *, until: Until = None) -> Reply:
        return self._engine.press_button(_cut(until))

    def stay_silent(self, seconds: float, *, until: Until = None) -> Reply:
        return self._engine.stay_silent(seconds, _cut(until))

    def wait(self, *, until: Until = None) -> Reply:
        """Stay silent until the speaker goes on by itself."""
        return self._engine.wait(_cut(until))

    def autoplay(self, *, claps_only: bool = False, prefer: Sequence[str] = ()) -> Reply:
        """Play on to the end of a game. The reply holds all that was said on the way.

        Of the answers on offer it gives the first of `prefer`, or a card's right one, or the first.
        """
        return Autoplayer(self, self._engine, prefer, claps_only=claps_only).finish_game()


def _cut(until: Until) -> Cut | None:
    if isinstance(until, str):
        return Cut(at=until)
    return until if until is None or isinstance(until, Cut) else Cut(after=until)
