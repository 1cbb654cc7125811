"""What the players can do in a simulated conversation, a step at a time or to a game's end."""

import itertools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from voice_game.audio.files import read_audio
from voice_game.core.reports import Heard
from voice_game.dialogue.states.places import PICK
from voice_game.simulation import signals
from voice_game.simulation.engine import Cut, Engine, StuckError
from voice_game.simulation.reply import Reply, contains, words_of
from voice_game.simulation.voices import DEFAULT_VOICE, synthetic_voice

Until = Cut | str | float | None

_MOST_ACTIONS = 1000
_MOST_WITHOUT_A_MOVE = 100
_TRIES_IN_WORDS = 2  # Before it claps, as a child would be told to.
_ASKED_TO_CONFIRM = ("repair.check", "awake.are-you-sure")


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


class Autoplayer:
    def __init__(
        self, players: "Conversation", engine: Engine, prefer: Sequence[str], *, claps_only: bool
    ) -> None:
        self._players = players
        self._engine = engine
        self._prefer = prefer
        self._claps_only = claps_only
        self._meant = Heard("")
        self._misses = 0

    def finish_game(self) -> Reply:
        whole, table, idle = Reply(), self._engine.table, 0
        for _ in range(_MOST_ACTIONS):
            whole = whole.followed_by(self._act(self._engine.reply))
            if whole.winners is not None:
                return whole
            table, idle = self._engine.table, idle + 1 if self._engine.table is table else 0
            if idle == _MOST_WITHOUT_A_MOVE:
                raise StuckError(f"{idle} answers in a row made no move, in {whole.state}")
        raise StuckError(f"the game had not ended after {_MOST_ACTIONS:,} answers")

    def _act(self, last: Reply) -> Reply:
        if last.state.startswith(PICK):
            return self._pick(last)
        if self._claps_only:
            return self._players.clap()
        if self._misses >= _TRIES_IN_WORDS or not last.choices:
            in_game = last.state.startswith(("awake", "repair"))
            self._misses *= in_game
            return self._players.clap() if in_game else self._players.press_button()
        if last.state.startswith(_ASKED_TO_CONFIRM):
            right = (last.intent, last.slots) == (self._meant.intent, self._meant.slots)
            return self._say("yes" if right else "no")
        phrase = self._best_of(last.choices)
        self._meant = self._engine.meaning_of(phrase)
        return self._say(phrase)

    def _say(self, phrase: str) -> Reply:
        reply = self._players.say(phrase)
        self._misses = self._misses + 1 if reply.misheard else 0
        return reply

    def _pick(self, last: Reply) -> Reply:
        self._misses = 0
        if last.state == f"{PICK}.ready":
            return self._players.clap()
        offered = last.state == f"{PICK}.option" and contains(
            last.sentences[-1:], self._best_of(self._engine.options)
        )
        return self._players.clap() if offered else self._players.wait()

    def _best_of(self, answers: Sequence[str]) -> str:
        """A bare animal comes before a call, so that a card on easy is taken step by step."""
        wishes = (*self._prefer, *reversed(chain_of(self._engine.table)))
        exact = (each for wish in wishes for each in answers if words_of(each) == words_of(wish))
        within = (each for wish in wishes for each in answers if contains([each], wish))
        return next(itertools.chain(exact, within, answers))


def chain_of(table: Mapping[str, Any]) -> list[str]:
    """Where a `table` event has a card to solve: the animals that its dominoes lead to, in turn."""
    if "card" not in table:
        return []
    here, unused, chain = table["card"]["animal"], list(table["read"]), []
    while domino := next((each for each in unused if here in each), None):
        unused.remove(domino)
        here = domino[1 - domino.index(here)]
        chain.append(here)
    return chain
