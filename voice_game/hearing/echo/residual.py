"""Tells a voice from the residual echo and the room's noise, a frame at a time."""

from typing import NamedTuple

import numpy as np

from voice_game.audio.noise import NoiseFloor, stands_out
from voice_game.audio.samples import FRAME, Samples, in_pairs
from voice_game.hearing.echo.bands import (
    BANDS,
    VOICE,
    WIDTHS,
    Spectrum,
    band_power,
    spectrum,
    summed,
)
from voice_game.hearing.echo.path import LONGEST_DELAY, Cancelled

_ROOM_DECAY = 0.75  # Of power, in a frame: a room that rings for a second.
_ECHO_DECAY = 0.6
_SPREAD = 0.02  # Distortion puts this share of a sound's power in bands where it had none.
_FAINTEST = (WIDTHS * 1e-10).astype(np.float32)  # White noise at -75 dB.
_PLAYING = 1e-5

_ECHO_MARGIN = 3.0
_NOISE_MARGIN = 1.5
_MISSED = 0.5
_WARM_UP_FRAMES = 60  # Until the leak has been measured for this long,
_WARM_UP_LEAK = 0.05  # it is taken to be this share of the echo,
_WARM_UP_MISSED = 1.5  # and this much more of what the canceller thinks it missed.
_DISTORTION = 0.25  # The most of an echo that a speaker which is fit for barge-in distorts.
_BURST_MARGIN = 4.0  # Times the margins for a voice, as a single frame has to be enough.
_OVER_SUBTRACTION = 1.5

_LEAK_FRAMES = 200
_LEAK_QUANTILE = 0.7
_REVIEW_EVERY = 10


class Analysis(NamedTuple):
    rest: Samples
    echo: Samples
    spectrum: Spectrum
    kept: Samples  # The share of each band that is not echo.
    power: float
    voice: bool  # More than the usual leak could explain.
    certain: bool  # More than a distorted echo could explain, too.
    left: float | None = None  # The share of a loud echo that was not cancelled.
    burst: bool = False  # So far above any echo that it need not last: a clap.
    unaided: float = 0.0  # What `power` would be with no canceller, and nobody talking.


_SILENCE = np.zeros(FRAME, np.float32)
_NO_BANDS = np.zeros(BANDS, np.float32)
_BLANK = Analysis(_SILENCE, _SILENCE, np.zeros(FRAME + 1, np.complex64), _NO_BANDS, 0, False, False)


class ResidualAnalyser:
    def __init__(self) -> None:
        self.noise = NoiseFloor(BANDS)
        self._leak = Leak()
        self._pairs = np.zeros((4, 2 * FRAME), np.float32)  # Rest, echo, played, and its cube.
        self._lately = np.zeros((LONGEST_DELAY // FRAME, 2, BANDS), np.float32)
        self._frames = 0
        self._aligned = False
        self._causes = np.zeros((2, BANDS), np.float32)
        self._echo, self._ringing, self._power = np.zeros((3, BANDS), np.float32)

    def start(self, before: Samples) -> None:
        """Begin after these frames, which held no echo."""
        self._lately[:] = 0
        self._pairs[:] = 0
        if len(before) >= 2 * FRAME:
            self._pairs[0, FRAME:] = before[-FRAME:]
            powers = band_power(spectrum(in_pairs(before)))
            self.noise.add(powers)
            self.noise.review()
            self._power = powers[-1]
        self.let_voice_die_away()

    def let_voice_die_away(self) -> None:
        """The reverberation of an utterance that has ended is not a new one."""
        self._ringing = self._power

    def read(
        self, frame: Cancelled, *, aligned: bool, caution: float, most_leak: float
    ) -> Analysis:
        """Without an `aligned` echo, any of the sound lately played may be arriving now.

        The leak is learnt from this frame only if it is under `most_leak` times the echo.
        """
        if aligned and not self._aligned:
            self._leak = Leak()  # Until now, all of the echo leaked.
        self._aligned = aligned
        pairs = self._pairs
        pairs[:2, :FRAME] = pairs[:2, FRAME:]
        pairs[0, FRAME:], pairs[1, FRAME:] = frame.rest, frame.echo
        pairs[2], pairs[3] = frame.played, frame.played * frame.played * frame.played
        spectra = spectrum(pairs)
        powers = band_power(spectra)
        power, echo, played = powers[:3]
        self._power = power
        self._follow(powers[2:], echo, aligned)
        expected = self._expected(frame.missed)
        self._follow_noise(expected)
        noise = self.noise.power + _FAINTEST
        room = _NOISE_MARGIN * (noise + self._ringing)
        limit = caution * _ECHO_MARGIN * expected + room
        voice = _exceeds(power, limit)
        loudness = float(power[VOICE].sum())
        distortion = _DISTORTION * caution if self._leak.frames > _WARM_UP_FRAMES else 1.0
        certain = voice and loudness > distortion * float(self._echo.sum())
        burst = certain and _exceeds(power, _BURST_MARGIN * limit)
        kept = np.maximum(1 - _OVER_SUBTRACTION * expected / (power + _FAINTEST), 0)
        left = None
        if played.sum() > _PLAYING:
            excess = np.maximum(power - 2 * noise, 0)
            left = float(excess[VOICE].sum()) / (float(echo.sum()) + loudness + 1e-12)
            if loudness / (float(self._echo.sum()) + 1e-12) < most_leak:
                self._leak.add(excess, self._causes)
        unaided = float((echo + noise)[VOICE].sum())
        return Analysis(
            frame.rest, frame.echo, spectra[0], kept, loudness, voice, certain, left, burst, unaided
        )

    def read_blank(self) -> Analysis:
        """A frame of digital silence, with no echo expected in it."""
        self._power = self._ringing = _NO_BANDS
        self._follow_noise(_NO_BANDS)
        self._leak.add(self._power, np.ones_like(self._causes))
        return _BLANK

    def _follow_noise(self, echo: Samples) -> None:
        self.noise.add_covered(self._power, echo)
        if self.noise.frames < _REVIEW_EVERY or self.noise.frames % _REVIEW_EVERY == 0:
            self.noise.review()

    def _expected(self, missed: Samples) -> Samples:
        """The echo that may be left in this frame."""
        by_band = summed(missed)
        unlearnt = _MISSED * by_band
        if (unmeasured := 1 - self._leak.frames / _WARM_UP_FRAMES) > 0:
            guess = _WARM_UP_LEAK * _spread(self._echo) + _WARM_UP_MISSED * by_band
            unlearnt += unmeasured * guess
        expected: Samples = np.maximum(self._leak.expected(self._causes), unlearnt)
        return expected

    def _follow(self, causes: Samples, echo: Samples, aligned: bool) -> None:
        if not aligned:
            self._frames += 1
            self._lately[self._frames % len(self._lately)] = causes
            causes = self._lately.max(axis=0)
        self._causes = np.maximum(_spread(causes), _ROOM_DECAY * self._causes)
        self._echo = np.maximum(echo, _ECHO_DECAY * self._echo)
        self._ringing = _ROOM_DECAY * self._ringing


def _spread(power: Samples) -> Samples:
    spread: Samples = power + _SPREAD * power.sum(axis=-1, keepdims=True) / BANDS
    return spread


def _exceeds(power: Samples, limit: Samples) -> bool:
    return bool(stands_out(power[VOICE], limit[VOICE]))


class Leak:
    """How much echo usually outlives the canceller, from two causes.

    One part follows the played sound. Distortion grows much faster, and follows its cube.
    """

    def __init__(self) -> None:
        self.frames = 0
        self._shares = np.zeros((2, BANDS), np.float32)
        self._left = np.zeros((_LEAK_FRAMES, BANDS), np.float32)
        self._causes = np.zeros((_LEAK_FRAMES, 2, BANDS), np.float32)

    def expected(self, causes: Samples) -> Samples:
        """`causes` has two rows: the power of the played sound, and that of its cube."""
        expected: Samples = (self._shares * causes).max(axis=0)
        return expected

    def add(self, left: Samples, causes: Samples) -> None:
        slot = self.frames % _LEAK_FRAMES
        self._left[slot], self._causes[slot] = left, causes
        self.frames += 1
        if self.frames % _REVIEW_EVERY == 0:
            self._review(self._left[: self.frames], self._causes[: self.frames])

    def _review(self, left: Samples, causes: Samples) -> None:
        loudest = np.argsort(-causes[:, 1].sum(axis=1))[: len(left) // 5]
        self._shares[0] = _usual(left / causes[:, 0])
        self._shares[1] = _usual(left[loudest] / causes[loudest, 1])


def _usual(shares: Samples) -> Samples:
    """A quantile, so that a child's short call does not count."""
    rank = int(len(shares) * _LEAK_QUANTILE)
    usual: Samples = np.partition(shares, rank, axis=0)[rank]
    return usual
