"""How long the speaker waits, in seconds. config.yaml explains each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    nudge: float
    offer_help: float
    sleep: float
    pick: float
    refuse: float
    take_back: float
    reread: float
    computer_pace: float
