"""What came of one thing that a player did, and finding words in it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.core.events import Slots
from voice_game.core.reports import Heard
from voice_game.hearing.explanation import Explanation
from voice_game.language.words import has_phrase
from voice_game.settings.plain_text import straighten
from voice_game.simulation.scoring import Spoken
from voice_game.speaking.text import speakable

_WORD = re.compile(r"\w+(?:'\w+)*")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen"
)
_NUMBERS = {str(number): word for number, word in enumerate(_COUNTING.split())}


@dataclass
class Reply:
    sentences: list[str] = field(default_factory=list)  # Only those that made a sound.
    sounds: list[str] = field(default_factory=list)  # By their names in the `sound` event.
    heard: list[Heard] = field(default_factory=list)
    reacted: bool = False
    misheard: int = 0  # Phrases that were not acted on at once, as they were meant.
    state: str = ""
    player: str | None = None
    choices: tuple[str, ...] = ()
    scores: Mapping[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] | None = None  # None unless a game ended; empty for a tie.
    spoken: list[Spoken] = field(default_factory=list)
    explanations: list[Explanation] = field(default_factory=list)
    table: Mapping[str, Any] = field(default_factory=dict)  # The position, as in a table event.
    unchanged: bool = True  # The position is as it was before.
    moves: int = 0  # Those made for a child, or taken back.
    started: float = 0.0  # Seconds into the conversation, when the players acted,
    ended: float = 0.0  # and when the speaker had finished.
    latency: float | None = None  # From the end of the players' sound to the first word after it.

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def intent(self) -> str | None:
        return self._command.intent

    @property
    def slots(self) -> Slots:
        return self._command.slots

    def says(self, words: str) -> bool:
        """Whether the speaker said these words in a row, whatever their case and punctuation."""
        return contains(self.sentences, words)

    def followed_by(self, later: "Reply") -> "Reply":
        """Both as one reply, which leaves the game where the later one does."""
        return replace(
            later,
            sentences=self.sentences + later.sentences,
            sounds=self.sounds + later.sounds,
            heard=self.heard + later.heard,
            reacted=self.reacted or later.reacted,
            misheard=self.misheard + later.misheard,
            spoken=self.spoken + later.spoken,
            explanations=self.explanations + later.explanations,
            unchanged=self.unchanged and later.unchanged,
            moves=self.moves + later.moves,
            started=self.started,
            latency=max((x for x in (self.latency, later.latency) if x is not None), default=None),
        )

    @property
    def _command(self) -> Heard:
        return next((heard for heard in reversed(self.heard) if heard.intent), Heard(""))


def words_of(text: str) -> list[str]:
    """As the voice is given them, so that Nguyễn is found though it is said without accents."""
    words = _WORD.findall(speakable(straighten(text)).casefold())
    return [_NUMBERS.get(word, word) for word in words]


def contains(sentences: Iterable[str], phrase: str) -> bool:
    """Whole words, in a row, whatever their case and punctuation."""
    wanted = words_of(phrase)
    if not wanted:
        raise ValueError(f"{phrase!r} holds no words to look for")
    return has_phrase(words_of(" ".join(sentences)), wanted)
