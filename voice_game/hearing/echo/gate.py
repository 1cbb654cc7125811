"""Decides what the listener hears while the speaker's own sound is in the room."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from voice_game.hearing.echo.bands import Mixer
from voice_game.hearing.echo.detector import Reading, VoiceDetector
from voice_game.hearing.echo.path import EchoPath
from voice_game.hearing.echo.resampler import Samples
from voice_game.hearing.echo.tape import FRAME
from voice_game.hearing.echo.trust import Trust

# Lengths are in frames of 20 ms.
_LEAD_IN = 15  # Held back, so that the soft start of a word is still there once it is noticed.
_ONSET, _ONSET_WITHIN = 3, 5
_CERTAIN = 3
_HANGOVER = 15
_LOOK_EVERY = 5
_SECOND_LOOK = 10
_ECHO_PROVED = 20
_LEAST_TO_SEARCH, _MOST_TO_SEARCH = 15, 75
_SEARCH_EVERY = 50
_UNHEARD_PROVED = 30
_LONGEST_SETTLING = 150
_LONGEST_CALL = 40
_NOISE_SAMPLE = 100

_FOLLOWS_ECHO = 0.5  # A correlation with the echo that only more or less of that echo has.
_COPY = 0.45
_FALLBACK_CAUTION = 4.0
_LISTENING_GAP = 0.65  # Seconds.


@dataclass
class _Spell:
    """A stretch of sound that the canceller could not explain."""

    frames: int = 0
    quiet: int = 0
    certain: int = 0
    foreign: bool = False  # It is not the speaker's own waveform.
    admitted: bool = False


class EchoGate:
    """Gives the listener a voice with the echo taken out, and otherwise only the room's noise.

    A voice passes two tests. The quick one sets `talk`, which stops the narration. The sure one
    comes as the echo dies away, and only then does the listener get the sound, from its start.
    """

    def __init__(self, played_rate: int, *, barge_in: bool) -> None:
        self._barge_in = barge_in
        self._path = EchoPath(played_rate)
        self._detector, self._trust, self._mixer = VoiceDetector(), Trust(), Mixer()
        self._held: deque[Reading] = deque()
        self._recent: deque[Reading] = deque(maxlen=_ECHO_PROVED + _LOOK_EVERY)
        self._onset: deque[bool] = deque(maxlen=_ONSET_WITHIN)
        self._spell: _Spell | None = None
        self._next = self._resting_since = self._searched = self._only_echo_until = 0
        self._engaged = self._settled = False

    @property
    def talk(self) -> bool:
        """Whether somebody seems to be talking over the speaker."""
        return self._spell is not None and self._spell.foreign

    @property
    def loudness(self) -> float:
        """Of that talk's last syllable or two, in dB."""
        if not (self._spell and self._recent):
            return -math.inf
        return 10 * math.log10(max(reading.power for reading in self._recent) + 1e-12)

    @property
    def resting(self) -> bool:
        """Whether the speaker has been heard from, and the room is now free of it."""
        return self._settled and not self._engaged

    @property
    def between_sentences(self) -> bool:
        return not (self._barge_in and self._trust.reliable)

    @property
    def sentence_gap(self) -> float:
        """The least seconds between sentences in which a voice can be noticed."""
        return _LISTENING_GAP + self._path.delay if self.between_sentences else 0.0

    def played(self, samples: Samples, words: bool) -> None:
        self._path.play(samples, words)

    def lose_sync(self) -> None:
        self._settled = False
        self._searched = self._next

    def utterance_ended(self) -> None:
        if self._spell and self._spell.admitted:
            self._spell = None
            self._onset.clear()
            self._detector.let_voice_die_away()

    def process(self, microphone: Samples, *, in_utterance: bool) -> Samples:
        """What the listener is to hear next. It may be late, but no sample is left out."""
        path = self._path
        path.hear(microphone)
        passed = [np.zeros(0, np.float32)]
        while self._next < path.frames:
            if not path.echoing(self._next) and not (self._spell and not self._spell.admitted):
                passed += self._rest()
                break
            if not self._engaged:
                self._engage(in_utterance)
            if not (self._settled or self._settle()):
                break
            passed += self._step()
        return np.concatenate(passed)

    def _rest(self) -> list[Samples]:
        passed = []
        if self._engaged:
            passed = self._release(0, admitted=True)
            passed.append(self._mixer.finish(self._path.heard(self._next - 1, self._next)))
            self._engaged, self._spell, self._resting_since = False, None, self._next
        first, self._next = self._next, self._path.frames
        return [*passed, self._path.heard(first, self._next)]

    def _engage(self, in_utterance: bool) -> None:
        first = max(self._resting_since, self._next - _NOISE_SAMPLE)
        self._detector.start(self._path.heard(first, self._next))
        self._onset.clear()
        self._engaged, self._searched = True, self._next
        if in_utterance and self._settled:
            self._spell = _Spell(foreign=True, admitted=True)

    def _settle(self) -> bool:
        """Frames wait until it is known where their echo is, or that they have none."""
        path, end = self._path, self._path.frames
        waiting = end - self._next
        if waiting < _LEAST_TO_SEARCH or end - self._searched < _LOOK_EVERY:
            return False
        self._searched = end
        if path.find(max(self._next, end - _MOST_TO_SEARCH), end):
            self._settled = True
        elif waiting >= _UNHEARD_PROVED and path.is_unheard(end - _UNHEARD_PROVED, end):
            self._settled = True
        elif waiting >= _LONGEST_SETTLING or not path.echoing(end):
            self._settled, self._only_echo_until = True, end
        return self._settled

    def _step(self) -> list[Samples]:
        frame, self._next = self._next, self._next + 1
        words = self._path.has_words(frame)
        reading = self._read(frame, words=words)
        self._held.append(reading)
        self._recent.append(reading)
        if reading.left is not None:
            if self._path.found:
                self._trust.add(reading.left)
            self._search_now_and_then(reading.left)
        deaf = words and (frame < self._only_echo_until or not self._barge_in)
        self._follow_spell(reading, voice=reading.voice and not deaf)
        if self._spell is None:
            due = len(self._held) >= _LEAD_IN + _LOOK_EVERY
            return self._release(_LEAD_IN, admitted=False) if due else []
        return self._release(0, admitted=True) if self._spell.admitted else []

    def _read(self, frame: int, *, words: bool) -> Reading:
        if self._path.is_blank(frame):
            return self._detector.read_blank()
        return self._detector.read(
            self._path.cancel(frame),
            aligned=self._path.found,
            caution=_FALLBACK_CAUTION if words and not self._trust.reliable else 1.0,
            learn=not (self._spell and self._spell.foreign and self._spell.frames < _LONGEST_CALL),
        )

    def _search_now_and_then(self, left: float) -> None:
        lost = not (self._path.found and self._trust.reliable)
        if lost and left > 0.5 and self._next - self._searched >= _SEARCH_EVERY and not self._spell:
            self._searched = self._next
            self._path.find(self._next - _MOST_TO_SEARCH, self._next)

    def _follow_spell(self, reading: Reading, *, voice: bool) -> None:
        self._onset.append(voice)
        if self._spell is None:
            if not voice or sum(self._onset) < _ONSET:
                return
            self._spell = _Spell(frames=_ONSET_WITHIN - 1)
        spell = self._spell
        spell.frames += 1
        spell.quiet = 0 if voice and (reading.certain or not spell.admitted) else spell.quiet + 1
        spell.certain += voice and reading.certain
        if spell.frames % _LOOK_EVERY == 0 and spell.quiet < _LOOK_EVERY:
            self._look_for_own_voice(spell)
        if spell.foreign and spell.frames >= _SECOND_LOOK and spell.certain >= _CERTAIN:
            spell.admitted = True
        if spell.quiet > _HANGOVER or (spell.frames > _LONGEST_SETTLING and not spell.admitted):
            self._spell = None

    def _look_for_own_voice(self, spell: _Spell) -> None:
        """A volume knob, a moved speaker or lost samples all leave an echo uncancelled."""
        if spell.admitted and not self._path.has_words(self._next):
            return
        readings = list(self._recent)[-spell.frames :]
        first = self._next - len(readings)
        rest = np.diff(np.concatenate([reading.rest for reading in readings]))
        echo = np.diff(np.concatenate([reading.echo for reading in readings]))
        own = (rest @ echo) ** 2 > _FOLLOWS_ECHO**2 * (rest @ rest) * (echo @ echo)
        if not own:
            likeness = self._path.likeness(first, rest)
            own = likeness.strength > _COPY if self._path.found else likeness.beyond_chance
        spell.foreign = not own
        spell.admitted &= not own
        if own and spell.frames >= _ECHO_PROVED:
            self._path.find(first, self._next)
            self._trust.upset()
            self._spell = None
            self._onset.clear()
            self._held = deque(held._replace(kept=0 * held.kept) for held in self._held)

    def _release(self, keep: int, *, admitted: bool) -> list[Samples]:
        readings = [self._held.popleft() for _ in range(len(self._held) - keep)]
        if not readings:
            return []
        spectra = np.array([reading.spectrum for reading in readings])
        kept = np.array([reading.kept for reading in readings]) * admitted
        return [self._mixer.mix(spectra, kept, self._detector.noise.power)]
