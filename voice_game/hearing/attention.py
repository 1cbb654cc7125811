"""What the listener remembers from one utterance to the next."""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from voice_game.audio.samples import FRAME_SECONDS
from voice_game.core.events import Command, Understood
from voice_game.hearing.decision import Verdict
from voice_game.hearing.decoder_grammar import Moment
from voice_game.hearing.features import Circumstances
from voice_game.hearing.pauses import Pauses
from voice_game.hearing.sounds import is_deliberate
from voice_game.hearing.soundscape import STANDS_OUT_DB, Soundscape, Source
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.vad import Frame
from voice_game.language.words import Words

CLATTER = 1.1  # Seconds of quiet either side of a clap: longer than between the ticks of a clock.

_ANSWER_WINDOW = 12.0  # Seconds after a question in which its answer is awaited.
_PROMPTLY = 4.0  # The first noise within so many seconds of a question is probably a reply.
_AFTERTHOUGHT = 0.7  # Words that follow a command within so many seconds may belong to it.
_SECOND_THOUGHTS = 3.0  # For so long, she may correct an answer that has been said back.
LONGEST_FOLLOW_UP = 12.0  # Either has ended within so many.
_REACTION = 0.25  # Nobody answers so soon after the speaker begins.
_FURTHER_OFF_DB = 10.0  # A noise this much quieter than an utterance says nothing about it,
_NEAR_DB = 6.0  # nor does talk this much quieter.
_LATELY = 10.0  # Seconds.
_SOUNDS_KEPT = 32
_TAIL_DB = 15.0
_TALK = 0.2  # Seconds of voice. Less is a knock or a breath.


class _Sound(NamedTuple):
    ended: float
    level: float
    seconds: float


class Early(NamedTuple):
    """Of a command that was answered while she might still go on."""

    utterance: Utterance  # It grows, so that it can be heard again whole.
    around: Circumstances
    verdict: Verdict


@dataclass(frozen=True)
class RecentCommand:
    heard: Understood
    moment: Moment
    ended: float
    peak: float
    turn: int
    early: Early | None

    @property
    def open_for(self) -> float:
        """Seconds within which a sound is more likely to be the rest of it than anything new."""
        return max(_AFTERTHOUGHT, self.early.verdict.wait if self.early else 0)

    def drowns(self, utterance: Utterance) -> bool:
        """Whether a sound just after it is only its dying breath, or the room behind it."""
        return utterance.peak < self.peak - _TAIL_DB


class Attention:
    def __init__(self) -> None:
        self.now = 0.0
        self.turn = 0
        self.pauses = Pauses()
        self._asked = self._spoke = self._turn_began = -math.inf
        self._talk: deque[_Sound] = deque(maxlen=_SOUNDS_KEPT)
        self._noise = (-math.inf, -math.inf)  # The end and level of the last sound but a command.
        self._pick = (-math.inf, -math.inf)  # The same, of the last that may have picked.
        self._words: tuple[float, Words] = (-math.inf, ())  # The last that were no command.
        self._soundscape = Soundscape()
        self._command: RecentCommand | None = None

    def tick(self, frame: Frame) -> None:
        self.now += FRAME_SECONDS
        if (command := self._command) and self.now - command.ended > LONGEST_FOLLOW_UP:
            self._command = None
        elif command and command.early:
            command.early.utterance.add(frame)

    def turn_began(self) -> None:
        self.turn += 1
        self._asked, self._turn_began = -math.inf, self.now

    def question_ended(self) -> None:
        self._asked = self._spoke = self.now

    def circumstances(self, utterance: Utterance) -> Circumstances:
        began = self.now - utterance.age
        near = [each for each in self._talk if each.level > utterance.peak - _NEAR_DB]
        # Talk from before a question is no part of its answer, however close the two were.
        ends = (each.ended for each in near if each.ended > self._spoke)
        lately = sum(each.seconds for each in near if began - each.ended < _LATELY)
        awaited = began - self._asked < _ANSWER_WINDOW
        is_background = self._is_background(utterance, awaited=awaited)
        last_words = self._words[1] if began - self._words[0] < _LATELY else ()
        quiet = began - max(ends, default=-math.inf)
        return Circumstances(quiet, lately, awaited, is_background, last_words)

    def _is_background(self, utterance: Utterance, *, awaited: bool) -> bool:
        """Until a command has been heard, a soft voice may only mean a quiet microphone."""
        if not self._soundscape.is_soft(utterance):
            return False
        source, is_known = self.source_of(utterance), self._soundscape.knows_the_players
        return source is Source.ROOM or (is_known and (source is Source.EITHER or not awaited))

    def source_of(self, utterance: Utterance) -> Source:
        return self._soundscape.source_of(utterance, self.now)

    def fresh_command(self) -> RecentCommand | None:
        """The last command, if a sound that begins now may finish or correct it."""
        if (command := self._command) is None or self._asked > command.ended:
            return None
        heard, expected = command.heard, command.moment.intent_filter.expected
        was_answer = isinstance(heard, Command) and heard.intent in expected
        window = _SECOND_THOUGHTS if was_answer else command.open_for
        return command if self.now - command.ended < window else None

    def note_command(
        self, heard: Understood, moment: Moment, utterance: Utterance, early: Early | None
    ) -> None:
        ended = self.now - utterance.pause
        self._command = RecentCommand(heard, moment, ended, utterance.peak, self.turn, early)
        self._asked, self._words = -math.inf, (-math.inf, ())
        if isinstance(heard, Command):
            self._soundscape.note_command(utterance)

    def forget_command(self) -> None:
        self._command = None

    def note_other(self, utterance: Utterance, words: Words, *, is_reply: bool) -> None:
        """A reply is what the speaker takes to be hers, though it is no command."""
        ended = self.now - utterance.pause
        seconds = utterance.foreground().sum() * FRAME_SECONDS
        if seconds >= _TALK and not is_reply:
            self._talk.append(_Sound(ended, utterance.peak, seconds))
        if is_deliberate(utterance):
            self._words = (ended, words)
            self._noise = (ended, utterance.loudest)
            self._soundscape.note_other(utterance, self.now, is_reply=is_reply)

    def note_pick(self, utterance: Utterance) -> None:
        self._pick = (self.now - utterance.pause, utterance.loudest)

    def is_behind_a_pick(self, utterance: Utterance) -> bool:
        """Whether it is the room going on behind a louder noise, whose pick it must not undo."""
        ended, level = self._pick
        below = STANDS_OUT_DB if self.source_of(utterance) is Source.ROOM else _FURTHER_OFF_DB
        return self.now - ended < _LATELY and utterance.loudest < level - below

    def runs_on_from_a_pick(self, utterance: Utterance) -> bool:
        return self.now - utterance.age - self._pick[0] < _AFTERTHOUGHT

    def is_too_early(self, utterance: Utterance) -> bool:
        """Whether it began before she can have heard anything of this turn."""
        began = self.now - utterance.age
        return began < self._turn_began + _REACTION and self._asked < self._turn_began

    def answers_promptly(self, utterance: Utterance) -> bool:
        """Whether this is the first sound since the question, and came soon after it."""
        began = self.now - utterance.age
        return self._noise[0] <= self._asked and began - self._asked < _PROMPTLY

    def stands_alone(self, utterance: Utterance) -> bool:
        """Unlike the ticks of a clock, or one clatter among many."""
        ended, level = self._noise
        far_off = level < utterance.loudest - _FURTHER_OFF_DB
        return far_off or self.now - utterance.age - ended > CLATTER
