"""The parts that only move samples."""

import numpy as np
import pytest

from voice_game.audio.resampling import PromptResampler
from voice_game.audio.ring_buffer import RingBuffer
from voice_game.audio.samples import RATE
from voice_game.hearing.echo.gate import EchoGate


def tone(hertz, rate, lag=0.0):
    return np.sin(2 * np.pi * hertz * (np.arange(rate) / rate - lag)).astype(np.float32)


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, seconds * RATE).astype(np.float32)


def in_odd_blocks(samples):
    return np.split(samples, np.sort(np.random.default_rng(0).integers(len(samples), size=200)))


@pytest.mark.parametrize("rate", [8000, 22_050, 44_100, 48_000])
def test_resampling_in_blocks_of_any_size_is_faithful_and_prompt(rate):
    resampler = PromptResampler(rate, RATE)
    made = np.concatenate([resampler.resample(block) for block in in_odd_blocks(tone(3000, rate))])
    lag = round(rate * 0.003) / 2 / rate
    assert len(made) == RATE
    assert np.abs(made - tone(3000, RATE, lag))[100:].max() < 0.006


def test_resampling_folds_no_high_note_into_speech():
    assert np.abs(PromptResampler(48_000, RATE).resample(tone(12_000, 48_000))[100:]).max() < 0.001


def test_a_tape_keeps_its_numbering_as_it_forgets():
    tape = RingBuffer()
    for block in in_odd_blocks(np.arange(1, 60 * RATE + 1, dtype=np.float32)):
        tape.add(block)
    assert list(tape.read(tape.end - 2, tape.end + 1)) == [tape.end - 1, tape.end, 0]
    assert not tape.read(-5, 5).any()


def test_while_nothing_is_played_the_microphone_passes_untouched_and_at_once():
    gate = EchoGate(RATE, barge_in=True)
    for block in noise(1, 0.1).reshape(-1, 320):
        gate.played(np.zeros(320, np.float32), False)
        assert np.array_equal(gate.process(block, in_utterance=False), block)


def test_the_listener_gets_as_much_sound_as_the_microphone_and_at_the_rooms_level():
    gate, room = EchoGate(RATE, barge_in=True), noise(8, 0.002)
    played = np.pad(np.flip(noise(3, 0.1)), (2 * RATE, 3 * RATE))
    heard = room + 0.5 * np.roll(played, 1000)
    passed = []
    for out, back in zip(in_odd_blocks(played), in_odd_blocks(heard), strict=True):
        gate.played(out, bool(out.any()))
        passed.append(gate.process(back, in_utterance=False))
    seconds = np.concatenate(passed).reshape(8, RATE)
    assert np.array_equal(seconds[-1], room[-RATE:])
    assert seconds.std(axis=1) == pytest.approx(0.002, rel=0.3)
