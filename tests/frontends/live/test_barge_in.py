"""The unmodified program, on a virtual sound card whose microphone hears its speaker."""

import time

from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.simulation.talkers import speak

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


def test_a_second_half_over_the_reply_amends_the_move(settings_file):
    doggone = ["--game", "doggone", "--players", "Mia,Leo", "--level", "easy", "--seed", "1"]
    with VirtualSoundCard(echo_ms=60) as card, LivePlay(card, doggone) as game:
        game.expect("prompt")
        card.say(speak("play bulldog (pause 1.2) and poodle", "rms"))
        game.expect("heard", slots={"dog": "bulldog"})
        game.expect("heard", slots={"dog": "bulldog", "other": "poodle"}, amends=True)
        game.expect("prompt", player="Leo")
        played = [each for line in game.of_kind("table")[-1]["lines"] for each in line["dominoes"]]
        assert played == [["bulldog", "poodle"]]
