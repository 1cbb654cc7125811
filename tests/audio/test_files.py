"""Recordings as people bring them."""

import os
import struct
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import soundfile

from voice_game.audio.files import WavWriter, check_audio, read_audio, write_wav
from voice_game.audio.samples import RATE, in_blocks, silence
from voice_game.core.errors import UserError
from voice_game.simulation.signals import convolve
from voice_game.simulation.voices import synthetic_voice

MEMOS = {
    "memo.m4a": ["-ar", "44100", "-ac", "2"],
    "memo.aac": [],
    "memo.webm": [],
    "memo.3gp": ["-c:a", "aac"],
    "memo.mp3": ["-q:a", "5", "-write_xing", "0", "-ar", "44100"],
}


@pytest.fixture(scope="module")
def spoken():
    return np.concatenate([synthetic_voice("slt").say("Found it, caterpillar!"), silence(1)])


@pytest.fixture
def encoded(spoken, tmp_path):
    def encode(name, *options):
        """With "pipe:" among the options, ffmpeg cannot go back to fill in the length."""
        write_wav(tmp_path / "source.wav", spoken)
        output = [] if "pipe:" in options else [tmp_path / name]
        command = ["ffmpeg", "-v", "error", "-i", tmp_path / "source.wav", *options, *output]
        if piped := subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout:
            (tmp_path / name).write_bytes(piped)
        return tmp_path / name

    return encode


def keep_only(decoder, monkeypatch):
    if decoder != "ffmpeg":
        monkeypatch.setenv("PATH", os.devnull)
    if decoder != "av":
        monkeypatch.setitem(sys.modules, "av", None)


def assert_is(read, spoken):
    likeness = convolve(read, spoken[::-1]).max() / np.linalg.norm(read) / np.linalg.norm(spoken)
    assert likeness > 0.9
    assert len(read) == pytest.approx(len(spoken), abs=RATE // 5)


@pytest.mark.parametrize("decoder", ["ffmpeg", "av"])
@pytest.mark.parametrize("name", MEMOS)
def test_a_phone_memo_is_read_whatever_it_is_called(name, decoder, encoded, spoken, monkeypatch):
    memo = encoded(name, *MEMOS[name])
    keep_only(decoder, monkeypatch)
    assert_is(read_audio(memo.rename(memo.with_name("-my: memo.wav"))), spoken)


@pytest.mark.parametrize("decoder", ["ffmpeg", "av"])
def test_so_is_amr(decoder, tmp_path, monkeypatch):
    frame = b"\x3c" + bytes(range(31))  # 20 ms at 12.2 kbit/s. Few ffmpegs can encode it.
    (tmp_path / "memo.amr").write_bytes(b"#!AMR\n" + frame * 50)
    keep_only(decoder, monkeypatch)
    assert check_audio(tmp_path / "memo.amr") == 1


@pytest.mark.parametrize("decoder", ["ffmpeg", "av"])
def test_a_memo_that_was_cut_short_is_refused(decoder, encoded, monkeypatch):
    memo = encoded("memo.m4a", "-movflags", "faststart")
    os.truncate(memo, memo.stat().st_size // 2)
    keep_only(decoder, monkeypatch)
    with pytest.raises(UserError, match="truncated or damaged"):
        read_audio(memo)


@pytest.mark.parametrize(("name", "called"), [("memo.m4a", "M4A"), ("memo.webm", "WebM")])
def test_with_no_decoder_the_format_and_the_fix_are_named(name, called, encoded, monkeypatch):
    memo = encoded(name)
    keep_only(None, monkeypatch)
    with pytest.raises(UserError, match=f"this is {called}.*apt install ffmpeg"):
        read_audio(memo)


@pytest.mark.parametrize("kind", ["flac", "wav", "mp3", "ogg"])
def test_a_file_with_no_length_needs_no_other_program(kind, encoded, spoken, monkeypatch):
    streamed = encoded("streamed", "-f", kind, "pipe:")
    keep_only(None, monkeypatch)
    assert_is(read_audio(streamed), spoken)


@pytest.mark.parametrize("riff_length", [0, 36])
def test_a_wav_whose_header_says_that_it_is_empty(riff_length, spoken, tmp_path):
    write_wav(path := tmp_path / "a.wav", spoken)
    whole, data = read_audio(path), bytearray(path.read_bytes())
    data[4:8], data[40:44] = struct.pack("<I", riff_length), bytes(4)
    path.write_bytes(data)
    assert np.array_equal(read_audio(path), whole)


def test_a_long_recording_is_never_held_whole(tmp_path):
    with WavWriter(path := tmp_path / "long.wav") as wav:
        for _ in range(20):
            wav.write(silence(60))
    tracemalloc.start()
    assert check_audio(path) == soundfile.info(path).duration
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 2


def test_blocks_are_of_one_size_and_lose_nothing():
    samples = np.arange(100, dtype=np.float32)
    blocks = list(in_blocks(np.split(samples, [1, 1, 3, 50, 56]), 7))
    assert [len(block) for block in blocks] == [7] * 14 + [2]
    assert np.array_equal(np.concatenate(blocks), samples)
