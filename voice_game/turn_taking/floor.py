"""Who has the floor: when the narrator gives way to a voice, and when it goes on."""

import math

_GRACE = 0.3  # Seconds of quiet, in which the dialogue may answer, before narration goes on.
_LONGEST = 3.5  # Seconds for which it gives way at one time.
_PATIENCE = 3.0  # Needless interruptions, before the narrator talks on through chatter.
_MOST_STOPS = 8  # Needless ones in a turn. A dog could otherwise restart one sentence for ever.
_FORGIVENESS = 0.35  # How much of one is forgiven in each second with nobody talking.
_LOUDER_DB = 7.0  # A voice this far above the chatter is given way to all the same.
_CHATTER_SECONDS = 4.0  # How slowly the chatter's loudness is followed.


class Floor:
    def __init__(self) -> None:
        self.given = False
        self._given_for = self._quiet_for = 0.0
        self._patience = _PATIENCE
        self._chatter = -math.inf
        self._answered = True
        self._understood = False
        self._stops = 0

    def new_turn(self) -> None:
        """A reply starts at once. Any other turn waits for whoever is in mid-utterance."""
        self._stops = 0
        if self._answered:
            self.given = False

    def utterance_ended(self, *, understood: bool) -> None:
        self._answered = True
        self._understood |= understood

    def advance(
        self, seconds: float, *, talk: bool, loudness: float, in_utterance: bool, narrating: bool
    ) -> None:
        """`talk` is a voice, at `loudness` dB if known; `in_utterance` is the listener's view."""
        busy = talk or in_utterance
        self._answered &= not busy
        self._quiet_for = 0.0 if busy else self._quiet_for + seconds
        if self.given:
            self._given_for += seconds * narrating
            if self._quiet_for > _GRACE or self._given_for > _LONGEST:
                self._take_back()
        elif talk and self._gives_way_to(loudness):
            self.given, self._understood, self._given_for = True, False, 0.0
        elif talk:
            self._patience = 0.0
        else:
            self._patience = min(self._patience + seconds * _FORGIVENESS, _PATIENCE)
        if talk and math.isfinite(loudness):
            self._follow_chatter(seconds, loudness)

    def _gives_way_to(self, loudness: float) -> bool:
        is_louder = loudness > self._chatter + _LOUDER_DB
        return self._stops < _MOST_STOPS and (self._patience >= 1 or is_louder)

    def _take_back(self) -> None:
        self.given = False
        if self._given_for and not self._understood:
            self._stops += 1
            too_long_for_a_call = self._given_for > _LONGEST
            self._patience = 0.0 if too_long_for_a_call else max(self._patience - 1, 0)

    def _follow_chatter(self, seconds: float, loudness: float) -> None:
        if self._patience == _PATIENCE or math.isinf(self._chatter):
            self._chatter = loudness
        self._chatter += (loudness - self._chatter) * min(seconds / _CHATTER_SECONDS, 1)
