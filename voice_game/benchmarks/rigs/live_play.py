"""The unmodified `voice-game play` on a virtual sound card, and a synthetic player for it."""

import abc
import contextlib
import json
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.simulation.answers import chain_of
from voice_game.simulation.voices import synthetic_voice

Report = dict[str, Any]

_PATIENCE = 60.0  # Seconds: the longest speech, on a busy machine.
_TO_BE_HEARD = 20.0
_ATTEMPTS = 3
_POLL = 0.01

_SETTLE = 0.3  # Seconds, in which a prompt that was only a pause is followed by more speech.


class LiveGame(abc.ABC):
    """A game as a player meets it. One thread adds its events, and another waits for them."""

    def __init__(self) -> None:
        self.events: list[Report] = []
        self.ended = False
        self._read = 0

    @abc.abstractmethod
    def say(self, text: str) -> None: ...

    def answer(self, text: str) -> int:
        """Say it until it is taken, confirming it if asked. Gives the number of attempts."""
        for attempt in range(1, _ATTEMPTS + 1):
            self.catch_up()
            self.say(text)
            with contextlib.suppress(TimeoutError):
                heard = self.expect("heard", within=_TO_BE_HEARD)
                if heard["intent"] and heard["sure"]:
                    return attempt
                if self.expect("prompt")["state"] == "repair.check" and text != "yes":
                    return attempt + self.answer("yes")
        raise TimeoutError(f"{text!r} was not understood in {_ATTEMPTS} attempts")

    def add(self, event: Mapping[str, object]) -> None:
        self.events.append({**event, "at": time.monotonic()})

    def expect(
        self, *kinds: str, saying: str = "", within: float = _PATIENCE, **fields: object
    ) -> Report:
        """The next such event that has not been passed yet. Raises TimeoutError if none comes."""
        deadline = time.monotonic() + within
        while True:
            over = self.ended or time.monotonic() > deadline
            while self._read < len(self.events):
                event = self.events[self._read]
                self._read += 1
                fits = event["event"] in kinds and fields.items() <= event.items()
                if fits and saying.lower() in event.get("text", "").lower():
                    return event
            if over:
                latest = "\n".join(str(event)[:200] for event in self.events[-15:])
                raise TimeoutError(f"no {kinds} {saying!r} {fields} came after:\n{latest}")
            time.sleep(_POLL)

    def catch_up(self) -> None:
        self._read = len(self.events)

    def of_kind(self, kind: str) -> list[Report]:
        return [event for event in self.events.copy() if event["event"] == kind]


def private_environment(folder: Path, model: Path | None, settings: str = "") -> dict[str, str]:
    """For a game that neither reads the family's settings nor touches their saves."""
    (folder / "config.yaml").write_text(settings)
    return {
        "VOICE_GAME_CONFIG": str(folder / "config.yaml"),
        "VOICE_GAME_STATE_DIR": str(folder / "state"),
        "VOICE_GAME_MODEL": str(model or ""),
    }


class LivePlay(LiveGame):
    def __init__(
        self,
        card: VirtualSoundCard,
        arguments: Sequence[str] = (),
        *,
        environment: Mapping[str, str] | None = None,
        under: Sequence[str] = (),
    ) -> None:
        """`under` is a command to run it with, such as taskset."""
        super().__init__()
        self.log: list[str] = []
        self._card = card
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [*under, sys.executable, "-P", "-m", "voice_game", "play", "--json", *arguments],
            env=card.env | dict(environment or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._readers = [
            threading.Thread(target=self._read_events, args=(self.process.stdout,), daemon=True),
            threading.Thread(target=self._read_log, args=(self.process.stderr,), daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        with self.process:
            self.process.kill()
            self.wait()
        if error and self.log:
            error.add_note("Its standard error:\n" + "\n".join(self.log))

    def say(self, text: str) -> None:
        self._card.say(synthetic_voice().say(text))

    def wait(self) -> int:
        """The exit status, once all that it printed has been read."""
        status = self.process.wait(_PATIENCE)
        for reader in self._readers:
            reader.join()
        return status

    def _read_events(self, lines: IO[str]) -> None:
        try:
            for line in lines:
                self.add(json.loads(line))
        finally:
            self.ended = True

    def _read_log(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.log.append(line.rstrip())


@dataclass
class AnswerCount:
    answers: int = 0
    repeated: int = 0  # Answers that had to be confirmed, or said again.


def play_to_the_end(game: LiveGame, chance: random.Random, tally: AnswerCount) -> Report:
    """Answer every prompt from the next one on, and give the `game_over` event."""
    games_before = len(game.of_kind("game_over"))
    while len(endings := game.of_kind("game_over")) == games_before:
        prompt = game.expect("prompt", "game_over")
        time.sleep(_SETTLE)
        if prompt is not game.events[-1] or not prompt.get("choices"):
            continue
        attempts = 2
        with contextlib.suppress(TimeoutError):  # It will offer another way.
            attempts = game.answer(_choose(game, prompt["choices"], chance))
        tally.answers += 1
        tally.repeated += attempts > 1
    return endings[-1]


def _choose(game: LiveGame, choices: list[str], chance: random.Random) -> str:
    tables = game.of_kind("table")
    chain = chain_of(tables[-1]) if tables else []
    right = [choice for animal in reversed(chain) for choice in choices if choice.endswith(animal)]
    return right[0] if right else "yes" if "yes" in choices else chance.choice(choices)
