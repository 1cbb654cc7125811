"""What any echo canceller does, so that ours can be compared with another."""

from typing import Protocol

from voice_game.audio.samples import Samples


class CancellerProtocol(Protocol):
    """Call `played`, then `process`, for equal lengths of time."""

    def played(self, samples: Samples, words: bool) -> None:
        """What the speaker was just given, and whether it could be taken for a command."""

    def process(self, microphone: Samples, *, in_utterance: bool) -> Samples:
        """The microphone's sound without the echo. It may be late, but no sample is left out."""
