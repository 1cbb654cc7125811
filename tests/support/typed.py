"""A conversation by text, through the real loop, on a clock that moves only when told to."""

import functools

from voice_game.app.assembly import load_content, open_dialogue
from voice_game.app.loop import Loop
from voice_game.app.requests import make_request
from voice_game.core.events import Button, Clap, Closed, Heard, SpeechEnded, TimeUp
from voice_game.language.text import hear_text
from voice_game.settings.loading import default_settings
from voice_game.storage.saves import NoSaves


@functools.cache
def usual_content():
    return load_content(default_settings())


class Typed:
    """Each action returns what the speaker said in reply. Other keywords are `play`'s flags."""

    def __init__(self, *, content=None, settings=None, saves=None, speaker=None, seed=1, **flags):
        self.content = content or usual_content()
        settings = settings or default_settings()
        self.saves = saves or NoSaves()
        self.events, self.turns, self.clock = [], [], 0.0
        request = make_request(self.content, settings, seed=seed, **flags)
        self.dialogue = open_dialogue(self.content, settings, request, self.saves, **speaker or {})
        self.loop = Loop(self.dialogue, self, self.saves, self._report)
        self.loop.start()
        self.opening = self._finish_speaking(0)

    def begin(self, turn):
        self.turns.append(turn)

    def now(self):
        return self.clock

    def send(self, event, *, finish=True):
        """With finish=False the reply is left unfinished, so that the next action interrupts."""
        start = len(self.events)
        self.loop.handle(event)
        return self._finish_speaking(start) if finish else self._said_since(start)

    def hear(self, text):
        return hear_text(self.content.grammar, self.dialogue.intent_filter, text)

    def say(self, text, *, finish=True):
        return self.send(self.hear(text), finish=finish)

    def mumble(self, text):
        heard = self.hear(text)
        assert heard.intent, text
        return self.send(Heard(heard.text, heard.intent, heard.slots, sure=False))

    def be_missed(self):
        return self.send(Heard("", sure=False))

    def clap(self):
        return self.send(Clap())

    def press(self):
        return self.send(Button())

    def wait(self):
        self.clock += self.turns[-1].wait or 0
        return self.send(TimeUp())

    def finish_speaking(self):
        return self._finish_speaking(len(self.events))

    def right_answer(self):
        """The call that wins the open Cadomino card, if one is being asked for."""
        if not self.state.endswith(("cadomino.race", "cadomino.turn", "cadomino.step")):
            return None
        return f"found it {self.dialogue.scene.match.position.current.chain[-1]}"

    def close(self):
        self.loop.handle(Closed())

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]

    @property
    def state(self):
        return self.dialogue.state

    @property
    def choices(self):
        return self.dialogue.prompt["choices"]

    @property
    def table(self):
        return self.of_kind("table")[-1]

    @property
    def over(self):
        return bool(self.of_kind("game_over"))

    def _report(self, event):
        self.events.append(event)

    def _finish_speaking(self, start):
        while self.dialogue.prompt is None:
            self.loop.handle(SpeechEnded())
        return self._said_since(start)

    def _said_since(self, start):
        return " ".join(e["text"] for e in self.events[start:] if e["event"] == "say")
