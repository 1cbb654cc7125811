"""Decides what the listener hears while the speaker's own sound is in the room."""

import math
from collections import deque

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.echo.bands import Mixer
from voice_game.hearing.echo.double_talk import DoubleTalkDetector, Stage
from voice_game.hearing.echo.path import EchoPath
from voice_game.hearing.echo.residual import Analysis, ResidualAnalyser
from voice_game.hearing.echo.trust import Trust

# Lengths are in frames of 20 ms.
_LEAD_IN = 15  # Held back, so that the soft start of a word is still there once it is noticed.
_BATCH = 5
_LEAST_TO_SEARCH, _MOST_TO_SEARCH = 15, 75
_REVIEW_EVERY = 50
_UNHEARD_PROVED = 30
_LONGEST_SETTLING = 150
_LONGEST_CALL = 40  # What goes on over the narration for longer need not be a player.
_NOISE_SAMPLE = 100

_MOSTLY_LEFT = 0.5
_CAUTION = 4.0  # How many times stronger a voice must be when the canceller is not to be trusted.
_LISTENING_GAP = 0.65  # Seconds.


class EchoGate:
    """Gives the listener a voice with the echo taken out, and otherwise only the room's noise.

    A voice passes two tests. The quick one sets `talk`, which stops the narration. The sure one
    comes as the echo dies away, and only then does the listener get the sound, from its start.
    """

    def __init__(self, played_rate: int, *, barge_in: bool) -> None:
        self._barge_in = barge_in
        self._path = EchoPath(played_rate)
        self._double_talk = DoubleTalkDetector(self._path)
        self._residual, self._trust, self._mixer = ResidualAnalyser(), Trust(), Mixer()
        self._held: deque[Analysis] = deque()
        self._next = self._resting_since = self._searched = self._only_echo_until = 0
        self._engaged = self._settled = self._awaiting_answer = False

    @property
    def talk(self) -> bool:
        """Whether somebody seems to be talking over the speaker."""
        return self._double_talk.stage in (Stage.SUSPECTED, Stage.ADMITTED)

    @property
    def loudness(self) -> float:
        """Of that talk, in dB."""
        return self._double_talk.loudness

    @property
    def echo_found(self) -> bool:
        return self._path.found

    @property
    def resting(self) -> bool:
        """Whether the speaker has had its say, and the room is now free of it."""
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
        if samples.any():
            self._awaiting_answer = False

    def question_ended(self) -> None:
        """From now a sound as brief as a clap gets through. Earlier, a clock's tick would too."""
        self._awaiting_answer = True

    def lose_sync(self) -> None:
        if self._path.found or not self._engaged:
            self._settled = False
            self._path.forget()

    def utterance_ended(self) -> None:
        if self._double_talk.stage is Stage.ADMITTED:
            self._double_talk.reset()
            self._residual.let_voice_die_away()

    def process(self, microphone: Samples, *, in_utterance: bool) -> Samples:
        """What the listener is to hear next. It may be late, but no sample is left out."""
        self._path.hear(microphone)
        if self._path.found and self._path.out_of_step:
            self.lose_sync()
        passed = [np.zeros(0, np.float32)]
        while self._next < self._path.frames:
            undecided = self._double_talk.stage in (Stage.ECHO_LIKE, Stage.SUSPECTED)
            if not (self._path.echoing(self._next) or undecided):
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
            self._engaged, self._resting_since = False, self._next
            self._double_talk.reset()
        first, self._next = self._next, self._path.frames
        return [*passed, self._path.heard(first, self._next)]

    def _engage(self, in_utterance: bool) -> None:
        first = max(self._resting_since, self._next - _NOISE_SAMPLE)
        self._residual.start(self._path.heard(first, self._next))
        self._engaged = True
        if in_utterance and self._settled:
            self._double_talk.reset(Stage.ADMITTED)

    def _settle(self) -> bool:
        """Frames wait until it is known where their echo is, or that they have none."""
        path, end = self._path, self._path.frames
        waiting = end - self._next
        if waiting < _LEAST_TO_SEARCH or end - self._searched < _BATCH:
            return False
        self._searched = end
        found = self._find(max(self._next, end - _MOST_TO_SEARCH), end)
        if found or (waiting >= _UNHEARD_PROVED and self._forget_if_unheard(end)):
            self._settled = True
        elif waiting >= _LONGEST_SETTLING or not path.echoing(end):
            self._settled, self._only_echo_until = True, end
        return self._settled

    def _step(self) -> list[Samples]:
        analysis = self._read(self._next)
        self._next += 1
        self._held.append(analysis)
        if self._path.found:
            self._trust.add(analysis)
        if analysis.left is not None:
            self._review(analysis.left)
        if self._double_talk.follow(analysis, self._next):
            self._learn_again()
        if self._double_talk.stage is Stage.ADMITTED:
            return self._release(0, admitted=True)
        if self._double_talk.stage is Stage.NONE and len(self._held) >= _LEAD_IN + _BATCH:
            return self._release(_LEAD_IN, admitted=False)
        return []

    def _read(self, frame: int) -> Analysis:
        if self._path.is_blank(frame):
            return self._residual.read_blank()
        words = self._path.has_words(frame)
        analysis = self._residual.read(
            self._path.cancel(frame),
            aligned=self._path.found,
            caution=_CAUTION if words and not self._trust.reliable else 1.0,
            most_leak=self._most_leak(),
        )
        if analysis.burst and (words or not self._awaiting_answer):
            analysis = analysis._replace(burst=False)
        if words and (frame < self._only_echo_until or not self._barge_in):
            return analysis._replace(voice=False, certain=False)
        return analysis if self._trust.reliable else analysis._replace(voice=analysis.certain)

    def _most_leak(self) -> float:
        """A voice that is learnt as leak gets shut out, and leak that is not learnt gets in."""
        suspect = self._trust.in_step or not self._path.found
        if self.talk and not (suspect and self._double_talk.frames > _LONGEST_CALL):
            return 0.0
        return math.inf if suspect else 1.0

    def _review(self, left: float) -> None:
        """An echo may come or go at any time: headphones are plugged in, a speaker is turned on."""
        busy = self._path.found and self._double_talk.stage is not Stage.NONE
        if busy or self._next - self._searched < _REVIEW_EVERY:
            return
        self._searched = self._next
        if self._path.found and self._forget_if_unheard(self._next):
            return
        if left > _MOSTLY_LEFT and not (self._path.found and self._trust.reliable):
            self._find(self._next - _MOST_TO_SEARCH, self._next)

    def _find(self, first: int, end: int) -> bool:
        jumps = self._path.jumps
        found = self._path.find(first, end)
        if self._path.jumps > jumps:
            self._trust.jumped()
        return found

    def _forget_if_unheard(self, end: int) -> bool:
        unheard = self._path.is_unheard(end - _UNHEARD_PROVED, end)
        if unheard and self._path.found:
            self._path.forget()
            self._trust = Trust()
        return unheard

    def _learn_again(self) -> None:
        self._settled = self._find(self._next - self._double_talk.span, self._next)
        self._double_talk.reset()
        self._held = deque(held._replace(kept=0 * held.kept) for held in self._held)

    def _release(self, keep: int, *, admitted: bool) -> list[Samples]:
        analyses = [self._held.popleft() for _ in range(len(self._held) - keep)]
        if not analyses:
            return []
        spectra = np.array([analysis.spectrum for analysis in analyses])
        kept = np.array([analysis.kept for analysis in analyses]) * admitted
        return [self._mixer.mix(spectra, kept, self._residual.noise.power)]
