"""What the room has been doing, and so whether a sound is likely to be a player's."""

import statistics
from collections import deque
from enum import Enum
from typing import NamedTuple

from voice_game.hearing.sounds import is_clapping, is_spoken
from voice_game.hearing.utterance import Utterance

_USUAL_PLAYER_DB = -25.0  # Until a command has shown how loud they are at this microphone.
_COMMANDS_KEPT = 5
_SOFTER_DB = 4.0  # A player's own sounds vary by so much.
_CREST_DB = 5.0  # A clap is as loud as a voice if its peak is this much higher.
STANDS_OUT_DB = 6.0
_CLEAR_DB = 20.0  # Above the noise. Plates knock as loudly as hands clap, but over a running tap.
_REMEMBERED = 60.0  # Seconds.
_REPLY_REMEMBERED = 7.0  # It was probably hers, so only until its pick stands.
_SOUNDS_KEPT = 128


class Source(Enum):
    PLAYER = "it stood out from the room"
    EITHER = "the room has made a sound like it"
    ROOM = "the room is full of such sounds"


# How many like it make a sound doubtful, and how many make it the room's.
_IF_LIKE_THE_ROOM, _IF_LIKE_A_PLAYER = (1, 3), (4, 12)


class _Sound(NamedTuple):
    forgotten_at: float
    voice: float
    loudest: float
    is_reply: bool

    def rivals(self, other: Utterance) -> bool:
        """A voice stands out from a louder clatter, and a clap from a louder voice."""
        return max(other.peak - self.voice, other.loudest - self.loudest) < STANDS_OUT_DB


class Soundscape:
    def __init__(self) -> None:
        self._sounds: deque[_Sound] = deque(maxlen=_SOUNDS_KEPT)
        self._commands: deque[float] = deque(maxlen=_COMMANDS_KEPT)

    def note_command(self, utterance: Utterance) -> None:
        self._commands.append(utterance.loudness)

    def note_other(self, utterance: Utterance, now: float, *, is_reply: bool) -> None:
        kept_for = _REPLY_REMEMBERED if is_reply else _REMEMBERED
        self._sounds.append(_Sound(now + kept_for, utterance.peak, utterance.loudest, is_reply))

    @property
    def knows_the_players(self) -> bool:
        return bool(self._commands)

    def is_soft(self, utterance: Utterance) -> bool:
        player = statistics.median(self._commands or [_USUAL_PLAYER_DB])
        return max(utterance.loudness, utterance.loudest - _CREST_DB) < player - _SOFTER_DB

    def source_of(self, utterance: Utterance, now: float) -> Source:
        """In a still room any sound is hers, however soft: microphones and children differ."""
        recent = [each for each in self._sounds if each.forgotten_at > now]
        like = [each for each in recent if each.rivals(utterance)]
        is_voice, is_soft = is_spoken(utterance), self.is_soft(utterance)
        # A noise that has just begun is remembered as a sound, until it has proved to be steady.
        is_restless = not all(each.is_reply for each in recent)
        is_half_drowned = is_restless and not is_voice and utterance.prominence < _CLEAR_DB
        if is_soft or is_half_drowned or not (is_voice or is_clapping(utterance)):
            # Her own last noise is no reason to doubt a loud one.
            count = is_half_drowned + sum(is_soft or not each.is_reply for each in like)
            doubtful, hopeless = _IF_LIKE_THE_ROOM
        else:
            count, (doubtful, hopeless) = len(like), _IF_LIKE_A_PLAYER
        if count < doubtful:
            return Source.PLAYER
        return Source.EITHER if count < hopeless else Source.ROOM
