"""Forks each run from one loaded interpreter, since 200 fresh starts would take minutes."""

import itertools
import json
import os
import random
import signal
import sys

from voice_game.app.assembly import open_dialogue
from voice_game.app.plugins import load_content
from voice_game.core.request import Request
from voice_game.frontends import terminal
from voice_game.settings.loading import default_settings
from voice_game.storage.format import encode_game
from voice_game.storage.saves import NoSaves

GAMES = ["cadomino", "doggone", "doggone-challenge", "super-woof"]
SETTINGS = default_settings()
CONTENT = load_content(SETTINGS)


def warm_up():
    terminal.load_content = lambda _: CONTENT
    for game in GAMES:
        request = Request(game, ("Mia",))
        dialogue = open_dialogue(CONTENT, SETTINGS, request, NoSaves())
        dialogue.start(0)
        encode_game(dialogue.snapshot(), CONTENT)


def light_fuse(length, system_calls_only):
    """Once a line has been typed, die after so many calls. A timer would seldom hit a save."""
    hear, calls = terminal.hear_text, itertools.count()

    def burn(frame, event, function):
        is_system_call = event == "c_call" and function.__module__ == "posix"
        if (is_system_call or not system_calls_only) and next(calls) == length:
            os.kill(os.getpid(), signal.SIGKILL)

    def hear_and_light(*arguments):
        sys.setprofile(burn)
        return hear(*arguments)

    terminal.hear_text = hear_and_light


class Run:
    def __init__(self, request, fuse=None):
        (their_input, self.input), (output, their_output) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            os.dup2(their_input, 0)
            os.dup2(their_output, 1)
            if fuse:
                light_fuse(*fuse)
            terminal.play_typed(request, as_json=True)
            os._exit(0)
        os.close(their_input)
        os.close(their_output)
        self.output = os.fdopen(output)

    def until_prompt(self):
        events = []
        for line in self.output:
            events += [json.loads(line)] if line.endswith("\n") else []
            if events and events[-1]["event"] == "prompt":
                break
        return events

    def type(self, line):
        os.write(self.input, f"{line}\n".encode())

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        events = self.until_prompt()
        self.output.close()
        os.close(self.input)
        return events


def positions(events):
    return [
        {key: value for key, value in event.items() if key not in ("change", "player")}
        for event in events
        if event["event"] == "table"
    ]


def unbroken_game(request, chance):
    """Every position of a whole game, and the line typed at each that waits for one."""
    run = Run(request)
    events, lines = run.until_prompt(), {}
    while len(lines) < 15 and not any(event["event"] == "game_over" for event in events):
        lines[len(positions(events)) - 1] = line = chance.choice(events[-1]["choices"])
        run.type(line)
        events += run.until_prompt()
    run.kill()
    return positions(events), lines


def main(wanted):
    warm_up()
    chance, result = random.Random(0), {"kills": 0, "killed_in_mid_move": 0, "lost": []}
    for seed in range(wanted):
        request = Request(GAMES[seed % len(GAMES)], ("Mia",), seed=seed)
        game, lines = unbroken_game(request, chance)
        announced = 0
        while result["kills"] < wanted:
            fuse = chance.choice([(chance.randrange(25_000), False), (chance.randrange(70), True)])
            run, request = Run(request, fuse), Request(resume=True)
            events = run.until_prompt()
            if game.index(positions(events)[0]) < announced:
                result["lost"].append([seed, announced])
            announced = game.index(positions(events)[-1])
            if announced not in lines:
                run.kill()
                break
            run.type(lines[announced])
            last_words = run.until_prompt() + run.kill()
            announced = max([announced, *map(game.index, positions(last_words))])
            result["kills"] += 1
            result["killed_in_mid_move"] += all(event["event"] != "prompt" for event in last_words)
        if result["kills"] == wanted:
            print(json.dumps(result))
            return


if __name__ == "__main__":
    main(int(sys.argv[1]))
