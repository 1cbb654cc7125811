"""WebRTC's echo canceller, as LiveKit builds it."""

import numpy as np

from voice_game.audio.samples import RATE, Samples
from voice_game.benchmarks.rigs.libraries import library
from voice_game.hearing.recognisers import to_pcm

_STEP = RATE // 100  # It takes exactly 10 ms at a time, so blocks must be multiples of that.


class WebRtcCanceller:
    def __init__(self) -> None:
        self._rtc = library("livekit.rtc")
        self._module = self._rtc.AudioProcessingModule(echo_cancellation=True)

    def played(self, samples: Samples, words: bool) -> None:
        for step in samples.reshape(-1, _STEP):
            self._module.process_reverse_stream(self._rtc.AudioFrame(to_pcm(step), RATE, 1, _STEP))

    def process(self, microphone: Samples, *, in_utterance: bool) -> Samples:
        steps = microphone.reshape(-1, _STEP)
        frames = [self._rtc.AudioFrame(to_pcm(step), RATE, 1, _STEP) for step in steps]
        for frame in frames:
            self._module.process_stream(frame)
        pcm = np.concatenate([np.frombuffer(frame.data, np.int16) for frame in frames])
        return np.asarray(pcm / 32768, np.float32)
