"""Writes sticks/sounds/snap.wav: two cracks of noise that die away."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 16_000

noise = random.Random(0)
crack = [noise.uniform(-1, 1) * math.exp(-n / 160) for n in range(RATE // 12)]
samples = [*(sample / 2 for sample in crack[:500]), *crack]
with wave.open(str(Path(__file__).parent / "sticks" / "sounds" / "snap.wav"), "wb") as file:
    file.setparams((1, 2, RATE, 0, "NONE", ""))
    file.writeframes(struct.pack(f"<{len(samples)}h", *(round(30_000 * s) for s in samples)))
