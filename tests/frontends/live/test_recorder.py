"""`play --record`: a real game becomes a script that passes."""

import random
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

from tests.support.typed import Typed, request_of
from voice_game.app.assembly import open_dialogue
from voice_game.app.loop import Loop
from voice_game.app.requests import settle
from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.core.errors import UserError
from voice_game.core.events import Button, Command, Notice
from voice_game.core.reports import Prompt
from voice_game.core.request import Request
from voice_game.frontends.live.recorder import recording
from voice_game.frontends.live.tap import Clips, TappedListener
from voice_game.hearing.listener import Listener
from voice_game.settings.schema import Settings
from voice_game.simulation import signals
from voice_game.simulation.air import Air
from voice_game.simulation.parts import open_parts
from voice_game.simulation.station import VirtualStation
from voice_game.simulation.talkers import speak
from voice_game.simulation.voices import synthetic_voice
from voice_game.storage.saves import NoSaves
from voice_game.testing import Room
from voice_game.testing.loading import load_script

BRISK = Settings(voice={"speed": 1.5}, timing={"nudge": 4, "pick": 1.5})


def record_an_unruly_game(folder, saves, *, seed, actions=16, phrases=(), **flags):
    """The players answer, clap and press the button at random moments, whoever is talking."""
    rig, clips, chance = open_parts(BRISK), Clips(), random.Random(seed)
    air = Air(Room(snr_db=25), np.zeros(1, np.float32), None)
    ear = TappedListener(Listener(rig.content.grammar, rig.recogniser), clips)
    station = VirtualStation(ear, rig.renderer, air, barge_in=True, on_sound=lambda _: None)
    request = settle(request_of(seed=seed, **flags), rig.content, BRISK)
    with recording(folder, rig.content, BRISK, request, saves.snapshot, station.now) as recorder:
        dialogue = open_dialogue(rig.content, BRISK, request, saves, notices=[Notice.RECORDING])
        loop, choices = Loop(dialogue, station, saves, recorder.report), ["what's the score"]
        loop.start()
        for _ in range(actions):
            until = station.now() + chance.choice([2, 3, 5, 12])
            while station.now() < until or station.hearing:
                if event := station.advance():
                    recorder.tap(event, clips.of(event))
                    loop.handle(event)
                choices = dialogue.prompt.choices if dialogue.prompt else choices
            if phrases:
                air.add([speak(chance.choice(phrases), "slt")])
            elif (luck := chance.random()) < 0.15:
                station.press_button()
            else:
                phrase = chance.choice(choices)
                air.add([signals.clap() if luck < 0.3 else synthetic_voice("slt").say(phrase)])
    return recorder.script


def test_an_unruly_game_replays_from_another_folder(command, tmp_path):
    flags = {"game": "cadomino", "names": ["Mia", "null", "A: #1"], "options": ["turns"]}
    steps = load_script(
        record_an_unruly_game(tmp_path / "bug", NoSaves(), seed=2, **flags)
    ).file.steps
    assert {"recording", "button", "wait"} <= {action for step in steps for action in step.actions}
    assert any(step.interrupt for step in steps)
    status, out, _ = command("test", shutil.move(tmp_path / "bug", tmp_path / "sent"))
    assert status == 0, out


def test_a_resumed_game_brings_its_save_and_an_earlier_recording_is_kept(command, tmp_path):
    earlier = Typed(game="doggone", names=["Mia", "Leo"])
    earlier.say(earlier.choices[0])
    (tmp_path / "game-1.voice.yaml").write_text("earlier")
    path = record_an_unruly_game(tmp_path, earlier.saves, seed=1, actions=6, resume=True)
    assert (path.name, (tmp_path / "game-1.voice.yaml").read_text()) == (
        "game-2.voice.yaml",
        "earlier",
    )
    assert any(
        step.expect and step.expect.intent == "play" for step in load_script(path).file.steps
    )
    status, out, _ = command("test", path)
    assert status == 0, out


def test_a_command_that_was_amended_replays(command, tmp_path):
    flags = {"game": "cadomino", "names": ["Mia", "Leo"], "phrases": ["found it (pause 0.45) deer"]}
    path = record_an_unruly_game(tmp_path, NoSaves(), seed=1, actions=2, **flags)
    heard = [step.expect for step in load_script(path).file.steps if step.recording]
    assert [(each.intent, each.slots or {}) for each in heard] == [
        ("found", {"animal": "deer"}),
    ]
    status, out, _ = command("test", path)
    assert status == 0, out


def test_the_real_program_says_that_it_records_and_its_script_passes(script, command):
    patient = "voice: {speed: 2}\ntiming: {nudge: 300, offer_help: 400, sleep: 500}"
    environment = {"VOICE_GAME_CONFIG": script(patient, "config.yaml")}
    arguments = ["--game", "doggone", "--players", "Mia,Leo", "--record", "bug"]
    with VirtualSoundCard() as card, LivePlay(card, arguments, environment=environment) as game:
        game.expect("say", saying="recording")
        game.expect("prompt")
        game.say("how many left")
        game.expect("heard", intent="how_many")
        game.expect("prompt")
        game.process.send_signal(signal.SIGINT)
        assert game.wait() == 0
    path = Path("bug/game-1.voice.yaml")
    assert command("test", path).status == 0
    path.write_text(path.read_text().replace("intent: how_many", "intent: help"))
    assert command("test", path).status == 1


@pytest.fixture
def start(tmp_path):
    content = open_parts(BRISK).content
    return recording(tmp_path, content, BRISK, Request(seed=1), NoSaves().snapshot)


def test_a_game_that_never_began_leaves_nothing(start, tmp_path):
    with start:
        pass
    assert list(tmp_path.iterdir()) == []


def test_play_goes_on_when_a_clip_cannot_be_written(start, tmp_path, caplog):
    with start as recorder:
        recorder.report(Prompt("awake"))
        (tmp_path / "game-1").rmdir()
        recorder.tap(Command("two", "number"), signals.clap())
        recorder.tap(Button(), None)
    assert caplog.text.count("The recording has stopped") == 1
    assert len(load_script(recorder.script).file.steps) == 1


def test_a_folder_that_cannot_be_made_is_refused(start, tmp_path):
    tmp_path.rmdir()
    tmp_path.touch()
    with pytest.raises(UserError, match="cannot record here"), start:
        pass
