"""Who has the floor: when the narrator gives way to a voice, and when it goes on."""

_GRACE = 0.3  # Seconds of quiet, in which the dialogue may answer, before narration goes on.
_LONGEST = 5.0  # No command takes longer than this to say.
_PATIENCE = 3.0  # Needless interruptions in a row, before the narrator talks on through chatter.
_SECONDS_TO_FORGIVE = 8.0  # Of narration with nobody talking, for each of them.
_LOUDER = 4.0  # A voice with this many times the chatter's power is given way to all the same.


class Floor:
    def __init__(self) -> None:
        self.given = False
        self._given_for = self._quiet_for = 0.0
        self._patience = _PATIENCE
        self._loudest = self._chatter = 0.0
        self._answered = True
        self._understood = False

    def new_turn(self) -> None:
        """A reply starts at once. Any other turn waits for whoever is in mid-utterance."""
        if self._answered:
            self.given = False

    def utterance_ended(self, *, understood: bool) -> None:
        self._answered = True
        self._understood |= understood

    def advance(
        self, seconds: float, *, talk: bool, loudness: float, in_utterance: bool, narrating: bool
    ) -> None:
        """`talk` is a voice of that `loudness`; `in_utterance` is the listener's own view."""
        self._answered &= not (talk or in_utterance)
        self._quiet_for = 0.0 if talk or in_utterance else self._quiet_for + seconds
        if self.given:
            self._given_for += seconds
            self._loudest = max(self._loudest, loudness)
            if self._quiet_for > _GRACE or self._given_for > _LONGEST:
                self._take_back(needless=narrating and not self._understood)
        elif talk and (self._patience >= 1 or loudness > _LOUDER * self._chatter):
            self.given, self._understood = True, False
            self._given_for, self._loudest = 0.0, loudness
        elif talk:
            self._patience = 0.0
        elif narrating:
            self._patience = min(self._patience + seconds / _SECONDS_TO_FORGIVE, _PATIENCE)

    def _take_back(self, *, needless: bool) -> None:
        self.given = False
        if needless:
            earlier = self._chatter if self._patience < _PATIENCE else 0.0
            self._chatter = max(earlier, self._loudest)
            self._patience = max(self._patience - 1, 0)
