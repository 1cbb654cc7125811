"""Who has the floor: when the narrator gives way to a voice, and when it goes on."""

_GRACE = 0.35  # Seconds of quiet, in which the dialogue may answer, before narration goes on.
_LONGEST = 5.0  # No command takes longer than this to say.
_PATIENCE = 3.0  # Needless interruptions in a row, before the narrator talks on through chatter.
_SECONDS_TO_FORGIVE = 15.0


class Floor:
    def __init__(self) -> None:
        self.given = False
        self._given_for = 0.0
        self._quiet_for = 0.0
        self._patience = _PATIENCE
        self._answered = True

    def new_turn(self) -> None:
        """A reply starts at once. Any other turn waits for whoever is in mid-utterance."""
        if self._answered:
            self.given = False

    def advance(
        self,
        seconds: float,
        *,
        talk: bool,
        in_utterance: bool,
        utterance_ended: bool,
        narrating: bool,
        may_interrupt: bool,
    ) -> None:
        """`talk` is a voice over the speaker's own sound; `in_utterance`, the listener's view."""
        self._patience = min(self._patience + seconds / _SECONDS_TO_FORGIVE, _PATIENCE)
        self._answered = utterance_ended or (self._answered and not in_utterance)
        if self.given:
            self._given_for += seconds
            self._quiet_for = 0.0 if talk or in_utterance else self._quiet_for + seconds
            if self._quiet_for > _GRACE or self._given_for > _LONGEST:
                self.given = False
                self._patience -= narrating
        elif talk and not utterance_ended and may_interrupt and self._patience >= 1:
            self.given, self._answered = True, False
            self._given_for = self._quiet_for = 0.0
