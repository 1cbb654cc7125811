"""The unmodified program, while a real PulseAudio server misbehaves."""

import signal
import subprocess
import sys
import time

import pytest

from tests.frontends.live.moves import EASY_DOGGONE, LOST, game_goes_on, times_said
from tests.support.waiting import wait_until
from voice_game.benchmarks.rigs.live_play import LivePlay

pytestmark = pytest.mark.usefixtures("settings_file")


def notices_the_speaker_stop(game):
    wait_until(lambda: any("speaker has stopped" in line for line in game.log))
    game.catch_up()


def test_a_device_that_comes_late_is_used(card):
    card.kill()
    with LivePlay(card, EASY_DOGGONE) as game:
        time.sleep(3)
        assert game.events == []
        card.start()
        game_goes_on(game)


def test_a_device_that_never_comes_gets_one_plain_message(card):
    card.kill()
    impatient = (
        "from voice_game.cli.main import main; from voice_game.frontends.live import play;"
        "play.play_live.__kwdefaults__['patience'] = 0.5; main()"
    )
    command = [sys.executable, "-c", impatient, "play"]
    done = subprocess.run(command, env=card.env, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "no speaker was found" in done.stderr


def test_the_server_is_killed_and_restarted(card):
    with LivePlay(card, EASY_DOGGONE) as game:
        game.expect("say")
        wait_for_sound(card)
        card.kill()
        notices_the_speaker_stop(game)
        card.start()
        wait_for_sound(card)
        game_goes_on(game)
        assert times_said(game, LOST) == 0


def test_the_server_freezes_and_thaws(card):
    with LivePlay(card, EASY_DOGGONE) as game:
        wait_for_sound(card)
        with card.frozen():
            notices_the_speaker_stop(game)
        game_goes_on(game)


def test_a_frozen_server_does_not_keep_it_from_ending(card):
    with LivePlay(card, EASY_DOGGONE) as game:
        wait_for_sound(card)
        with card.frozen():
            notices_the_speaker_stop(game)
            game.process.send_signal(signal.SIGTERM)
            assert game.wait() == 0


def wait_for_sound(card):
    with card.recording() as speaker:
        wait_until(speaker.sounds)
