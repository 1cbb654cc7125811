"""What the listener remembers from one utterance to the next."""

import math
from dataclasses import dataclass

from voice_game.audio.samples import FRAME_SECONDS
from voice_game.core.events import Understood
from voice_game.hearing.confidence import Circumstances
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.sounds import is_deliberate
from voice_game.hearing.utterance import Utterance

CLATTER = 1.1  # Seconds of quiet either side of a clap: longer than between the ticks of a clock.

_ANSWER_WINDOW = 12.0  # Seconds after a question in which its answer is awaited.
_PROMPTLY = 4.0  # The first noise within so many seconds of a question is probably a reply.
_AFTERTHOUGHT = 0.7  # Words that follow a command within so many seconds may belong to it.
_FURTHER_OFF_DB = 10.0  # Talk this much quieter than an utterance says nothing about it.
_TAIL_DB = 15.0
_TALK = 0.2  # Seconds of voice. Less is a knock or a breath.


@dataclass(frozen=True)
class RecentCommand:
    heard: Understood
    phrases: DecoderGrammar
    ended: float
    peak: float
    turn: int

    def drowns(self, utterance: Utterance) -> bool:
        """Whether a sound just after it is only its dying breath, or the room behind it."""
        return utterance.peak < self.peak - _TAIL_DB


class Attention:
    def __init__(self) -> None:
        self.now = 0.0
        self.turn = 0
        self._asked = -math.inf
        self._talk = (-math.inf, -math.inf)  # When it ended, and its level.
        self._noise = (-math.inf, -math.inf)  # The same, of any sound that was no command.
        self._command: RecentCommand | None = None

    def tick(self) -> None:
        self.now += FRAME_SECONDS

    def turn_began(self) -> None:
        self.turn += 1
        self._asked = -math.inf

    def question_ended(self) -> None:
        # No samples may have come while the speaker talked, so the past is older than it seems.
        self._asked, self._talk, self._command = self.now, (-math.inf, -math.inf), None

    def circumstances(self, utterance: Utterance) -> Circumstances:
        began = self.now - utterance.age
        ended, level = self._talk
        quiet = began - ended if level > utterance.peak - _FURTHER_OFF_DB else math.inf
        return Circumstances(quiet, began - self._asked < _ANSWER_WINDOW)

    def fresh_command(self) -> RecentCommand | None:
        """The last command, if a sound that begins now may be the rest of it."""
        command = self._command
        return command if command and self.now - command.ended < _AFTERTHOUGHT else None

    def note_command(
        self, heard: Understood, phrases: DecoderGrammar, utterance: Utterance
    ) -> None:
        ended = self.now - utterance.pause
        self._command = RecentCommand(heard, phrases, ended, utterance.peak, self.turn)
        self._asked = -math.inf

    def note_other(self, utterance: Utterance) -> None:
        ended = self.now - utterance.pause
        if utterance.foreground().sum() * FRAME_SECONDS >= _TALK:
            self._talk = (ended, utterance.peak)
        if is_deliberate(utterance):
            self._noise = (ended, utterance.loudest)

    def answers_promptly(self, utterance: Utterance) -> bool:
        """Whether this is the first sound since the question, and came soon after it."""
        began = self.now - utterance.age
        return self._noise[0] <= self._asked and began - self._asked < _PROMPTLY

    def stands_alone(self, utterance: Utterance) -> bool:
        """Unlike the ticks of a clock, or one clatter among many."""
        ended, level = self._noise
        far_off = level < utterance.loudest - _FURTHER_OFF_DB
        return far_off or self.now - utterance.age - ended > CLATTER
