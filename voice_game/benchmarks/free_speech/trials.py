"""Says one utterance at its moment of a real conversation, and judges what came of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voice_game.app.text import TextPlay, intent_filter_at, open_text_play
from voice_game.core.errors import Location
from voice_game.core.events import Miss, Recognition, Understood, Unsure
from voice_game.core.players import Level
from voice_game.core.reports import Report, Table
from voice_game.core.request import Request
from voice_game.core.turn import EVERYTHING, IntentFilter
from voice_game.dialogue.content import Content
from voice_game.settings.loading import default_settings
from voice_game.settings.plain_text import plain_word
from voice_game.settings.tables import Row, read_table
from voice_game.settings.validation import suggest

Ear = Callable[[str, IntentFilter], Recognition]
"""What is heard when these words are spoken."""

_DOGS = Request("doggone", ("Mia",), level=Level.EASY, seed=4)
_RACE = Request("cadomino", ("Mia", "Leo"), seed=1)
_WINNING_CALLS = tuple(f"found it {animal}" for animal in ("lion", "chicken", "crab", "penguin"))
MOMENTS: dict[str, tuple[Request, tuple[str, ...]]] = {
    "count": (Request(seed=1), ()),
    "name": (Request(seed=1), ("one",)),
    "age": (Request(seed=1), ("one", "rocket")),
    "menu": (Request(seed=1), ("one", "rocket", "five")),
    "step": (Request("cadomino", ("Mia",), level=Level.EASY, seed=1), ()),
    "card": (Request("cadomino", ("Mia",), options=frozenset({"turns"}), seed=3), ()),
    "race": (_RACE, ()),
    "who": (_RACE, ("found it squirrel",)),
    "dogs": (_DOGS, ()),
    "which": (Request("doggone", ("Mia",), seed=1), ("poodle",)),
    "bones": (Request("super-woof", ("Mia",), seed=4), ()),
    "play-again": (Request("cadomino", ("Mia",), computers=0, seed=3), _WINNING_CALLS),
    "paused": (_DOGS, ("pause",)),
    "asleep": (_DOGS, ("stop",)),
}

HELD_OUT = Path(__file__).with_name("held-out.tsv")

_ANSWERS = ("number", "age", "name", "game", "animal", "found", "correction", "play", "other_half")
_KINDS = ("answer", "question", "break", "aside")
_TIMES_SAID = 3  # Of words for somebody else.
# The lists' labels are the classifier's. These intents answer the same thing.
_SAME = {
    "holdings": {"hand", "presents_of"},
    "open": {"table"},
    "too_many": {"pick"},
    "age": {"my_age"},
    "others": {"more_games"},
    "game": {"wake"},
    "me": {"found"},
    "resume": {"wake"},
    "wake": {"resume"},
}
_AT_PLAY_AGAIN = {"yes": {"play_again"}, "play_again": {"yes"}, "how_many": {"score"}}


@dataclass(frozen=True)
class Case:
    moment: str
    kind: str
    says: str
    wanted: str

    @property
    def wants_silence(self) -> bool:
        """Asleep, it answers nothing but a clear wish to play."""
        return self.kind == "aside" or (self.moment == "asleep" and self.kind != "answer")


@dataclass(frozen=True)
class Result:
    heard: Recognition
    reply: str
    right: bool
    moved_wrongly: bool
    seconds: float

    @property
    def checked(self) -> bool:
        return isinstance(self.heard, Unsure)


def read_cases(path: Path) -> list[Case]:
    cases = [_case(row) for row in read_table(path, ("moment", "kind", "says", "wanted"))]
    if len(cases) < 2:
        raise Location(path).error("it has fewer than two utterances.", "Add some more.")
    return cases


def _case(row: Row) -> Case:
    case = Case(plain_word(row["moment"]), plain_word(row["kind"]), row["says"], row["wanted"])
    for column, value, known in (("moment", case.moment, MOMENTS), ("kind", case.kind, _KINDS)):
        if value not in known:
            raise row.location.error(f'"{value}" is not a {column}.', suggest(value, list(known)))
    if not (case.says and (case.wanted or case.kind == "aside")):
        raise row.location.error("says or wanted is empty.", "Fill it in.")
    return case


def played_up_to(
    content: Content, moment: str, report: Callable[[Report], None] = lambda _: None
) -> TextPlay:
    request, lead_up = MOMENTS[moment]
    play = open_text_play(content, default_settings(), request, EVERYTHING, report=report)
    play.start()
    for text in lead_up:
        play.say(text)
    return play


def listening_at(content: Content, moment: str) -> IntentFilter:
    """At one of these moments, or one of `voice-game hear`'s."""
    if moment in MOMENTS:
        return played_up_to(content, moment).dialogue.intent_filter
    return intent_filter_at(content, default_settings(), moment)


class Trial:
    def __init__(
        self, content: Content, case: Case, ear: Ear | None = None, *, templates_only: bool = False
    ) -> None:
        """With no `ear`, the words are typed."""
        self._case, self._ear, self._templates_only = case, ear, templates_only
        self._reports: list[Report] = []
        self._play = played_up_to(content, case.moment, self._reports.append)

    def run(self) -> Result:
        before, started = self._progress(), time.perf_counter()
        heard = self._hear()
        reply = self._play.send(heard)
        seconds = time.perf_counter() - started
        if self._case.wants_silence:
            for _ in range(_TIMES_SAID - 1):
                self._play.send(self._hear())
            if self._play.dialogue.state.startswith("repair.pick"):
                self._play.wait()  # A pick stands once the time to refuse it has passed.
            right = not reply
        else:
            right = bool(reply) and any(self._is(heard, w) for w in self._case.wanted.split("|"))
        may_move = right and not self._case.wants_silence
        return Result(heard, reply, right, not may_move and self._progress() != before, seconds)

    def _hear(self) -> Recognition:
        says, intent_filter = self._case.says, self._play.dialogue.intent_filter
        heard = self._ear(says, intent_filter) if self._ear else self._play.hear(says)
        is_loose = isinstance(heard, Understood) and heard.loose
        return Miss(heard.text) if self._templates_only and is_loose else heard

    def _progress(self) -> object:
        """All that a move changes: the game with its step and its call, or the set-up's answers."""
        scene = self._play.dialogue.scene
        tables = sum(isinstance(report, Table) for report in self._reports)
        notes = scene.last_match and scene.match.notes
        marks = [getattr(notes, name, None) for name in ("step", "animal", "caller", "wish")]
        return tables, marks, scene.form.count, len(scene.form.humans), scene.family.profiles

    def _is(self, heard: Recognition, wanted: str) -> bool:
        if not isinstance(heard, Understood):
            return False
        values = [str(value).casefold() for value in heard.slots.values()]
        if wanted.startswith("="):
            is_answer = heard.intent in ("wake", *_ANSWERS)
            short = [value.partition(" ")[0] for value in values]  # "Spotted" for "spotted dog".
            return is_answer and wanted[1:].casefold() in (*values, *short)
        label, _, subject = wanted.casefold().partition(":")
        same = _SAME | (_AT_PLAY_AGAIN if self._case.moment == "play-again" else {})
        intent = "dont_know" if "with" in heard.slots else heard.intent
        if "again" in heard.slots and self._case.moment == "play-again":
            intent = "play_again"
        fits = intent in (label, *same.get(label, ())) or (intent, label) == ("dont_know", "clue")
        return fits and (
            not subject or any(subject in value or value in subject for value in values)
        )
