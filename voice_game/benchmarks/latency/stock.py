"""The baseline, as a program: Vosk's usual microphone loop, with speech rendered on demand.

Its arguments are a model's folder and a file with the grammar. It prints a line when it is ready.
"""

import json
import queue
import sys
from pathlib import Path

from voice_game.audio.loudness import levelled, trimmed
from voice_game.audio.samples import SPEAKER_RATE
from voice_game.speaking.voices import espeak_voice

_BLOCK = 8000  # Frames at the device's own rate, as in Vosk's example.


def main(model: str, grammar: str) -> None:
    import sounddevice
    import vosk

    vosk.SetLogLevel(-1)
    voice = espeak_voice()
    rate = int(sounddevice.query_devices(kind="input")["default_samplerate"])
    recogniser = vosk.KaldiRecognizer(vosk.Model(model), rate, Path(grammar).read_text())
    blocks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    with sounddevice.RawInputStream(
        rate, _BLOCK, dtype="int16", channels=1, callback=lambda data, *_: blocks.put(bytes(data))
    ):
        print("ready", flush=True)
        while True:
            ended = recogniser.AcceptWaveform(blocks.get())
            if ended and json.loads(recogniser.Result())["text"]:
                sounddevice.play(levelled(trimmed(voice.render("All right.", 1))), SPEAKER_RATE)


if __name__ == "__main__":
    main(*sys.argv[1:])
