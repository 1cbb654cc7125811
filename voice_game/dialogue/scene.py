"""What the dialogue is told of the speaker that it runs on."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from voice_game.core.events import Heard, Notice, Slots
from voice_game.core.game import Game, Match, Pieces
from voice_game.core.players import Player
from voice_game.core.request import Request
from voice_game.core.speech import Line
from voice_game.core.statechart import Option, Question, Signal
from voice_game.core.timing import Timing
from voice_game.core.turn import Part, Say
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Family, Snapshot

Report = dict[str, object]

UNDO_DEPTH = 10


@dataclass(frozen=True)
class Dial:
    """A setting that a child turns in equal steps, between limits that she cannot pass."""

    start: float
    floor: float
    ceiling: float
    ratio: float

    def at(self, steps: int) -> float:
        return min(max(self.start * self.ratio**steps, self.floor), self.ceiling)

    def turned(self, steps: int, direction: int) -> int:
        """The next step that sounds different, or the same one at a limit."""
        if self.at(steps) == (self.ceiling if direction > 0 else self.floor):
            return steps
        onward = steps + direction
        while self.at(onward) == self.at(steps):  # A parent has moved a limit past this step.
            onward += direction
        return onward


@dataclass(frozen=True)
class Surroundings:
    timing: Timing
    speed: Dial
    volume: Dial
    can_hear: Callable[[str], bool]
    may_wake: Callable[[], bool]
    words_only: bool = False  # No timers and no sounds.
    notices: tuple[Notice, ...] = ()  # To be said first.


class Asking(Enum):
    IN_FULL = auto()
    BRIEFLY = auto()
    NOT_AGAIN = auto()


@dataclass
class Draft:
    """What the rules have made of one event so far."""

    speech: list[Part] = field(default_factory=list)
    tables: list[Report] = field(default_factory=list)
    ending: Report | None = None
    asking: Asking | None = None
    acted: bool = False
    entered: bool = False  # The state is new, and not one come back to.
    repeatable: bool = True  # "Repeat" is for what a nudge or an apology came after.
    then: str | None = None  # A trigger to fire once the machine has settled.


@dataclass
class SetupForm:
    """The next game, as far as the set-up has got."""

    game: str | None = None
    count: int | None = None
    humans: list[Player] = field(default_factory=list)
    absent: set[str] = field(default_factory=set)
    menu_page: int = 0
    rematch: bool = False
    earlier: "tuple[SetupForm, Family] | None" = None  # Before the last answer, for "undo".


@dataclass
class Picking:
    options: tuple[Option, ...] = ()
    offers: int = 0  # How many have been passed over.
    refused_by_noise: bool = False

    @property
    def option(self) -> Option:
        return self.options[self.offers % len(self.options)]


class FullScene:
    def __init__(
        self, content: Content, surroundings: Surroundings, request: Request, saved: Snapshot
    ) -> None:
        self.content = content
        self.surroundings = surroundings
        self.request = request
        self.family = saved.family
        self.last_match = saved.match and _copy(saved.match)
        self.next_seed = request.seed or 0
        self.form = SetupForm(request.game)

        self.state = "start"
        self.bookmark = saved.state  # Where a pause, a sleep or a restart comes back to.
        self.interrupted = self.state  # Where a repair comes back to,
        self.question: Question | None = None  # and what was asked there.
        self.told: tuple[Part, ...] = ()  # What was said before it.
        self.speaking = False

        self.heard = Heard("")
        self.notice: Notice | None = None
        self.guess = Heard("")  # What "Did you say ...?" is about.
        self.picking = Picking()
        self.noise_is_welcome = False  # One clap is enough to start picking.
        self.draft = Draft()
        self._line_uses: dict[str, int] = {}
        self._audible: dict[Player, bool] = {}

    @property
    def match(self) -> Match[Any, Any]:
        if self.last_match is None:
            raise LookupError("no game has been started")
        return self.last_match

    @property
    def game(self) -> Game[Any, Any]:
        return self.content.menu[self.match.setup.variant].game

    @property
    def unfinished(self) -> bool:
        return self.last_match is not None and self.game.outcome(self.match.position) is None

    @property
    def in_repair(self) -> bool:
        return self.content.chart.takes(self.state, Signal.FORWARD)

    @property
    def intent(self) -> str | None:
        return self.heard.intent

    @property
    def slots(self) -> Slots:
        return self.heard.slots

    @property
    def pieces(self) -> Pieces:
        return self.content.pieces

    @property
    def timing(self) -> Timing:
        return self.surroundings.timing

    @property
    def words_only(self) -> bool:
        return self.surroundings.words_only

    @property
    def line_uses(self) -> dict[str, int]:
        """Kept with the match, so that a resumed game is worded as the unbroken one would be."""
        return self.match.line_uses if self.last_match else self._line_uses

    def snapshot(self) -> Snapshot:
        return Snapshot(self.family, self.last_match and _copy(self.match), self.bookmark)

    def can_hear(self, player: Player) -> bool:
        """A name that is also a command, such as No, would be obeyed."""
        if player not in self._audible:
            self._audible[player] = any(
                self.surroundings.can_hear(form) and not self.content.grammar.is_command(form)
                for form in (player.name, *player.sounds_like)
            )
        return self._audible[player]

    def say(self, *speech: Line | Part) -> None:
        self.draft.speech += (
            Say(self.content.lines.vary(part, self.line_uses)) if isinstance(part, Line) else part
            for part in speech
        )

    def ask_in_full(self) -> None:
        self.draft.asking = Asking.IN_FULL

    def ask_briefly(self) -> None:
        self.draft.asking = Asking.BRIEFLY

    def allow_undo(self) -> None:
        self.match.history = (*self.match.history, self.match.position)[-UNDO_DEPTH:]

    def change(self, position: object, change: str, seat: int | None = None) -> None:
        self.match.position = position
        setup = self.match.setup
        player = None if seat is None else setup.players[seat].name
        report: Report = {"event": "table", "game": setup.variant, "change": change}
        self.draft.tables.append(report | {"player": player} | self.game.table(self.match))

    def end_practice(self) -> None:
        self.match.practice = False
        taught, variant = dict(self.family.taught), self.match.setup.variant
        for player in self.match.setup.humans:
            taught[player.name] = tuple(sorted({*taught.get(player.name, ()), variant}))
        self.family = replace(self.family, taught=taught)

    def on_rule(self) -> None:
        self.draft.acted = True

    def on_entry(self) -> None:
        self.draft.entered = True

    def return_to(self, path: str) -> None:
        """Stand in a state again without entering it. `transitions` has no history states."""
        self.state = path
        self.draft.entered = False


def _copy(match: Match[Any, Any]) -> Match[Any, Any]:
    return replace(match, line_uses=dict(match.line_uses))
