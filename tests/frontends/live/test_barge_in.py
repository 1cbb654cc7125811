"""The unmodified program, on a virtual sound card whose microphone hears its speaker."""

import time

from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard

GAME = ["--game", "cadomino", "--players", "Mia,Leo", "--seed", "1"]
THREE_SECONDS = 300


def test_a_call_over_the_first_card_is_the_only_command_taken():
    with (
        VirtualSoundCard(echo_ms=60) as card,
        card.recording() as speaker,
        LivePlay(card, GAME) as game,
    ):
        game.expect("say")
        deadline = time.monotonic() + 60
        while len(speaker.sounds()) < THREE_SECONDS and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not [event for event in game.of_kind("heard") if event["intent"]]
        game.answer("found it, tiger")
        game.expect("say", saying="tiger")
