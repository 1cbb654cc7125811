"""Hears a recording as live play would hear it in a room."""

import numpy as np

from voice_game.core.events import Clap, Heard
from voice_game.core.turn import Listening
from voice_game.hearing.front_end import FRAME, FRAME_SECONDS, Samples
from voice_game.hearing.listener import Listener

_SILENCE_BEFORE = 15  # Frames.


def hear_recording(
    listener: Listener, listening: Listening, samples: Samples
) -> list[tuple[float, Heard | Clap]]:
    """Afresh, and just after a question. Each event comes with its time in the recording."""
    silence = np.full(FRAME, samples.mean() if samples.size else 0, np.float32)
    listener.reset()
    listener.listen(listening)
    listener.feed(np.tile(silence, _SILENCE_BEFORE))
    listener.question_ended()
    events: list[tuple[float, Heard | Clap]] = []
    frames = 0
    while frames * FRAME < len(samples) + FRAME or listener.in_utterance:
        block = samples[frames * FRAME : (frames + 1) * FRAME]
        frames += 1
        heard = listener.feed(np.concatenate((block, silence[len(block) :])))
        events += ((frames * FRAME_SECONDS, event) for event in heard)
    return events


def as_heard(event: Heard | Clap) -> Heard:
    """Play answers a clap as it does any sound that was meant for it but not understood."""
    return event if isinstance(event, Heard) else Heard("", sure=False)
