"""Rooms, microphones and sounds that are not words."""

import numpy as np
import pytest

from tests.support.rates import assert_rate
from tests.support.typed import usual_content
from voice_game.audio.samples import RATE, silence
from voice_game.benchmarks.hearing.trials import Tally, calls, in_room, padded, plays
from voice_game.core.events import Clap, Miss, Talk, Unsure
from voice_game.core.reports import Heard
from voice_game.hearing.vad import VoiceActivityDetector
from voice_game.simulation.room import Room
from voice_game.simulation.signals import clap, gain, pink_noise
from voice_game.simulation.talkers import speak
from voice_game.simulation.voices import VOICES

DEER = ("found", {"animal": "deer"})
FAULTS = {
    "a quiet microphone": lambda samples: np.round(samples * gain(-35) * 32768) / 32768,
    "a DC offset": lambda samples: samples + 0.3,
    "a quiet microphone with a DC offset": lambda samples: samples * gain(-30) - 0.2,
    "mains hum": lambda samples: samples + np.sin(np.arange(len(samples)) * np.pi / 160) / 20,
    "samples that are not numbers": lambda samples: np.insert(samples, 999, [np.nan, np.inf]),
}


def test_a_call_survives_a_poor_microphone(acts):
    def is_taken(voice, fault):
        samples = Room(snr_db=35).hear(padded(speak("Found it, deer!", voice)))
        return acts("cadomino", FAULTS[fault](samples).astype(np.float32)) == [DEER]

    assert_rate(0.83, is_taken, *((fault,) for fault in FAULTS))


def test_a_shout_that_clips_is_taken_or_checked(hear):
    def is_called(voice):
        samples = Room(snr_db=35).hear(padded(speak("Found it, tiger!", voice)))
        events = hear("cadomino", np.clip(samples * 60, -1, 1))
        return [Heard.of(event).slots for event in events] == [{"animal": "tiger"}]

    assert_rate(0.66, is_called)


@pytest.mark.parametrize(
    ("moment", "text", "intent"),
    [("cadomino", "Found it, caterpillar", "found"), ("yes-no", "Yes", "yes")],
)
def test_a_whisper_is_heard(hear, moment, text, intent):
    whisper = speak(text, "espeak:en-us+whisper") * gain(-15)
    assert [event.intent for event in hear(moment, whisper)] == [intent]


@pytest.mark.parametrize(
    ("room", "least_right"),
    [(Room(3, 0.4, snr_db=25, seed=21), 95), (Room(3, 0.4, snr_db=10, seed=22), 80)],
    ids=["far", "far and noisy"],
)
def test_accuracy_across_a_room(hear, room, least_right):
    pieces = usual_content().pieces
    commands = [*calls(pieces)[:4], *plays(pieces)[::6]]
    trials = in_room(commands, VOICES, room)
    tally = Tally(lambda moment, blocks: list(map(Heard.of, hear(moment, *blocks))), trials)
    assert tally.right >= least_right
    assert tally.wrong < 4


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("room", [Room(), Room(3, 0.6, snr_db=15)], ids=["near", "far"])
def test_clapping_is_one_clap_event(hear, room, count):
    claps = np.concatenate([np.pad(clap(seed), (0, RATE // 5)) for seed in range(count)])
    assert hear("doggone", room.hear(padded(claps))) == [Clap()]


def test_a_ticking_clock_is_ignored(hear):
    ticks = np.concatenate([np.pad(clap(seed), (0, RATE - len(clap()))) for seed in range(5)])
    assert [
        event for event in hear("doggone", ticks) if isinstance(event, Clap | Miss | Unsure)
    ] == []


def test_a_clap_does_not_stir_it_from_sleep(hear):
    assert hear("asleep", padded(clap())) == []


@pytest.mark.parametrize("hertz", [120, 3100], ids=["thud", "clink"])
def test_a_knock_is_no_clap_and_no_answer(hear, hertz):
    time = np.arange(RATE // 4, dtype=np.float32) / RATE
    knock = np.sin(2 * np.pi * hertz * time) * np.exp(-time / 0.03) / 2
    assert all(isinstance(event, Talk) for event in hear("yes-no", knock))


def test_a_fan_is_soon_taken_for_the_room(listener, at):
    listener.reset()
    listener.listen(at("yes-no"))
    listener.question_ended()
    fan = pink_noise(2 * RATE, np.random.default_rng(0)) * gain(-35)
    assert listener.feed(np.concatenate((silence(4), fan))) == []
    assert not listener.in_utterance


def test_a_held_vowel_is_not_taken_for_the_room():
    time = np.arange(RATE) / RATE
    vowel = ((220 * time + 8 * time**2) % 1 - 0.5) * (0.2 - 0.05 * time)
    front_end = VoiceActivityDetector()
    front_end.add(np.concatenate((silence(2), vowel), dtype=np.float32))
    frames = [frame for batch in iter(lambda: front_end.take(eager=True), []) for frame in batch]
    assert all(frame.audible for frame in frames[-45:])
