"""Simulated children. They know only what the events tell, and answer in words."""

import math
from collections.abc import Callable, Sequence
from random import Random

from voice_game.app.assembly import open_dialogue
from voice_game.app.text import TextPlay
from voice_game.core.events import Miss
from voice_game.core.game import chance
from voice_game.core.reports import GameOver, Heard, Json, Prompt, Report, Said, Table
from voice_game.core.request import Request
from voice_game.core.turn import Turn
from voice_game.dialogue.content import Content
from voice_game.games.cadomino.layout import follow
from voice_game.language.words import split_words
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves

ACCURACY = 0.75  # How often she follows a Cadomino chain to its end.
THINKING = 10.0  # Her median seconds from the end of the reading to a call, in a race.
_THINKING_SPREAD = 0.5  # The standard deviation of its logarithm.
_MOST_QUESTIONS = 2000  # A game that asks more is counted as never finished.
_LOST = Miss()


class Sitting(TextPlay):
    """One game by text, with all that was said and reported in it."""

    def __init__(self, content: Content, settings: Settings, request: Request) -> None:
        self.turns: list[Turn] = []
        self.events: list[Json] = []
        self.tables: list[Table] = []
        self.changes: list[tuple[int, Table]] = []  # Each with the index of its turn.
        self.last_said = ""
        self.ending: GameOver | None = None
        saves = NoSaves()
        super().__init__(open_dialogue(content, settings, request, saves), saves, self._note)
        self.start()

    @property
    def prompt(self) -> Prompt:
        return self.dialogue.prompt or Prompt(self.dialogue.state)

    def think(self, seconds: float, unless: Callable[[], bool]) -> bool:
        """Stay silent for so long. False if `unless` came true first."""
        while (wait := self.turn.wait) is not None and wait < seconds:
            seconds -= wait
            self.wait()
            if unless():
                return False
        self.clock += seconds
        return True

    def begin(self, turn: Turn) -> None:
        super().begin(turn)
        self.turns.append(turn)

    def _note(self, report: Report) -> None:
        self.events.append(report.to_json())
        match report:
            case Table():
                self.tables.append(report)
                self.changes.append((len(self.turns) - 1, report))
            case Said(text):
                self.last_said = text
            case GameOver():
                self.ending = report


class Child:
    def __init__(self, name: str, seat: int, seed: int, *, lost: float = 0) -> None:
        self.name = name
        self._lost = lost
        # Her choices belong to the seat, so that swapping seats changes only who is misheard.
        self._mind: Random = chance(seed, "mind", seat)
        self._luck: Random = chance(seed, "luck", seat)

    def thinking_time(self) -> float:
        return self._mind.lognormvariate(math.log(THINKING), _THINKING_SPREAD)

    def answer(self, sitting: Sitting) -> None:
        """She repeats herself when asked to, and makes a noise when her answer is read out."""
        phrase = self._choose(sitting)
        self._speak(sitting, phrase)
        for _ in range(_MOST_QUESTIONS):
            state = sitting.prompt.state
            if not state.startswith("repair"):
                return
            if state.endswith("offer-lesson"):
                sitting.wait()
                self._speak(sitting, phrase)
            elif not state.startswith("repair.pick"):
                self._speak(sitting, phrase)
            elif state.endswith("option") and _is_named(sitting.last_said, phrase):
                sitting.send(_LOST)
            else:
                sitting.wait()

    def _speak(self, sitting: Sitting, phrase: str) -> None:
        sitting.send(_LOST if self._luck.random() < self._lost else sitting.hear(phrase))

    def _choose(self, sitting: Sitting) -> str:
        choices = sitting.prompt.choices
        match sitting.prompt.state.split(".")[-2:]:
            case ["cadomino", "race" | "turn" | "step"]:
                return self._follow_chain(sitting)
            case ["cadomino", "who"]:
                return self.name
            case ["doggone", "turn"]:
                return f"play {Heard.of(sitting.hear(self._mind.choice(choices))).slots['dog']}"
        return self._mind.choice(choices)

    def _follow_chain(self, sitting: Sitting) -> str:
        table = sitting.tables[-1].position
        *way, answer = follow(table["card"]["animal"], tuple(map(tuple, table["read"])))
        if step := next((name for name in way if name in sitting.prompt.choices), None):
            return step
        named = (name for domino in table["read"] for name in domino if name != answer)
        decoys = [n for n in named if table["animals"][n]["colour"] == table["card"]["colour"]]
        is_right = self._mind.random() < ACCURACY
        return f"found it {answer if is_right else self._mind.choice(decoys)}"


def _is_named(option: str, phrase: str) -> bool:
    return set(split_words(option)) <= set(split_words(phrase))


def play_out(sitting: Sitting, children: Sequence[Child]) -> Sitting:
    by_name = {child.name: child for child in children}
    for _ in range(_MOST_QUESTIONS):
        if sitting.ending:
            break
        if sitting.prompt.state.endswith("cadomino.race"):
            _race(sitting, children)
        else:
            by_name.get(sitting.prompt.player or "", children[0]).answer(sitting)
    return sitting


def _race(sitting: Sitting, children: Sequence[Child]) -> None:
    seconds, seat = min((child.thinking_time(), seat) for seat, child in enumerate(children))
    card = sitting.tables[-1]

    def too_late() -> bool:
        return sitting.tables[-1] is not card or sitting.prompt.state.startswith("asleep")

    if sitting.think(seconds, unless=too_late):
        children[seat].answer(sitting)
        if sitting.prompt.state.endswith("cadomino.who"):
            children[seat].answer(sitting)
