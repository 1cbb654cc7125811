"""A linear echo canceller: a Kalman filter over partitioned blocks, in the frequency domain.

A Kalman filter knows how unsure it is. So it learns a room within a second, a child's voice does
not throw it, and it can say how much echo it may have left behind.
"""

import numpy as np

from voice_game.audio.samples import FRAME, Samples, in_pairs

PARTITIONS = 13  # Frames of echo that are modelled.

_BINS = FRAME + 1
_PRIOR = (0.5 ** np.arange(PARTITIONS, dtype=np.float32))[:, None]  # An echo dies away.
_CHANGE = 2e-4  # The share of the echo's path that may change between two lessons.
_CONFIDENCE = 0.35
_ECHO_ALONE = 0.25
_SMOOTHING = 0.5
_TINY = 1e-10


class Canceller:
    def __init__(self) -> None:
        self._weights = np.zeros((PARTITIONS, _BINS), np.complex64)
        self._doubt = np.zeros((PARTITIONS, _BINS), np.float32)
        self._played = np.zeros((PARTITIONS, _BINS), np.complex64)
        self._power = np.zeros((PARTITIONS, _BINS), np.float32)
        self._unexplained = np.zeros(_BINS, np.float32)
        self._padded = np.zeros(2 * FRAME, np.float32)
        self.missed = np.zeros(_BINS, np.float32)  # The echo's power that may be left, by bin.

    def doubt(self, heard: Samples, played: Samples) -> None:
        """Be ready to learn afresh an echo of about this strength."""
        got, sent = (sound.reshape(-1, FRAME).var(axis=1) for sound in (heard, played))
        loud = sent >= sent.mean()
        # A voice only ever adds to the microphone, so the lower ratios are the echo's.
        self._doubt[:] = np.quantile(got[loud] / (sent[loud] + _TINY), _ECHO_ALONE) * _PRIOR

    def cue(self, played: Samples) -> None:
        """Go on from just after these PARTITIONS + 1 frames."""
        self._played[:] = np.fft.rfft(in_pairs(played)[::-1])
        self._power[:] = np.abs(self._played) ** 2

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        """A frame less its echo. `played` is the frame that caused it, after the one before."""
        self._played[1:], self._power[1:] = self._played[:-1], self._power[:-1]
        self._played[0] = np.fft.rfft(played)
        self._power[0] = np.abs(self._played[0]) ** 2
        self.missed = np.einsum("ij,ij->j", self._doubt, self._power)
        echo = np.fft.irfft((self._weights * self._played).sum(axis=0))[FRAME:]
        # A microphone that clips has clipped the echo too.
        rest: Samples = heard - echo.clip(-1, 1).astype(np.float32, copy=False)
        return rest

    def learn(self, rest: Samples) -> None:
        """From what `cancel` last gave."""
        self._padded[FRAME:] = rest
        error = np.fft.rfft(self._padded)
        self._unexplained += _SMOOTHING * (np.abs(error) ** 2 - self._unexplained)
        weight = self._doubt / (self.missed + 2 * self._unexplained + _TINY)
        step = np.fft.irfft(weight * self._played.conj() * (2 * error))
        step[:, FRAME:] = 0
        self._weights += np.fft.rfft(step)
        self._doubt *= 1 - _CONFIDENCE * weight * self._power
        self._doubt += _CHANGE * np.abs(self._weights) ** 2


def cancel_afresh(heard: Samples, played: Samples) -> Samples:
    """What a new canceller leaves. `played` begins PARTITIONS + 1 frames earlier."""
    canceller, before = Canceller(), (PARTITIONS + 1) * FRAME
    canceller.doubt(heard, played[before:])
    canceller.cue(played[:before])
    rests = []
    for frame, pair in zip(
        heard.reshape(-1, FRAME), in_pairs(played[before - FRAME :]), strict=True
    ):
        rests.append(canceller.cancel(frame, pair))
        canceller.learn(rests[-1])
    return np.concatenate(rests)
