"""All the data of one conversation, which guards read and actions change."""

import copy
import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from voice_game.core.events import (
    Attempt,
    Noise,
    Notice,
    Recognition,
    Slots,
    Talk,
    Understood,
    Unsure,
)
from voice_game.core.game import Checkpoint, Deed, Game, Match, Pieces, chance
from voice_game.core.ladder import Climb
from voice_game.core.learnt import OWN_NAME, Example
from voice_game.core.limits import Clock, Limits, Moment
from voice_game.core.players import OWN_LINES, Level, Player
from voice_game.core.reports import GameOver, Table
from voice_game.core.request import Request
from voice_game.core.speech import Line, Value
from voice_game.core.statechart import Option, Question
from voice_game.core.turn import Capabilities, Part, PieceSound, Say, Sound, Timing
from voice_game.dialogue.chart import Interpreter, Tag, Vertex
from voice_game.dialogue.content import Content, LoadedGame, MenuEntry
from voice_game.dialogue.profiles import Counters, Family, Snapshot

UNDO_DEPTH = 10
_DEEDS_KEPT = 8  # Enough for one of each player's.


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
class Household:
    """The players whom the settings name, who are offered in the spoken set-up."""

    players: tuple[Player, ...] = ()
    class_list: tuple[Player, ...] = ()  # The others, who play when they give their names.
    ageless: frozenset[str] = frozenset()  # The names of those with neither an age nor a level.
    levelled: frozenset[str] = frozenset()  # The names of those with a level of their own.
    computer_strength: Level | None = None  # None: the computers match the children.
    ages: Mapping[str, int] = field(default_factory=dict)  # By name.

    @property
    def everybody(self) -> tuple[Player, ...]:
        return (*self.players, *self.class_list)

    @property
    def names(self) -> frozenset[str]:
        return frozenset(player.name for player in self.everybody)

    @cached_property
    def say_as(self) -> dict[str, str]:
        return {each.name: each.say_as for each in self.everybody if each.say_as}


@dataclass(frozen=True)
class Surroundings:
    """What the dialogue is told of the speaker that it runs on."""

    household: Household
    timing: Timing
    speed: Dial
    volume: Dial
    can_hear: Callable[[str], bool]
    can: Capabilities
    limits: Limits
    clock: Clock
    notices: tuple[Notice, ...] = ()  # To be said first.
    few_sounds: bool = False
    keeps_learning: bool = False  # From the answers that a child confirms.
    locked: frozenset[str] = frozenset()  # What children may not change, as the settings name it.


@dataclass
class Curfew:
    """How near this sitting is to a grown-up's limit."""

    warned: float = math.inf  # The last warning was for this many seconds before it.
    owes_a_go: bool = False  # That came too late, and no child has been asked anything since.
    overtime: int = 0  # Questions since it passed.
    waived: object = None  # The quiet hours in which a grown-up started it.


class Answer(NamedTuple):
    player: str  # An id.
    was_missed: bool


class Asking(Enum):
    IN_FULL = auto()
    WITH_REMINDER = auto()
    BRIEFLY = auto()
    NOT_AGAIN = auto()


@dataclass
class Draft:
    """What the rules have made of one event so far."""

    speech: list[Part] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    ending: GameOver | None = None
    asking: Asking | None = None
    repeatable: bool = True  # "Repeat" is for what a nudge or an apology came after.
    agreed: bool = False  # She was asked whether she wanted this, and said yes.
    excused: bool = False
    was_hers: bool = False  # A doubtful noise has proved to be a player's.
    answer: Answer | None = None  # If it is known whose it was.
    softly: bool = False
    moment: Moment | None = None


class HeardName(NamedTuple):
    """What was made of a child's own name."""

    guesses: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    like: str = ""  # The player whose learnt name it sounded like.


@dataclass
class SetupForm:
    """The next game, as far as the set-up has got."""

    game: str | None = None
    count: int | None = None
    humans: list[Player] = field(default_factory=list)
    known: int = 0  # So many of the humans come from the last game.
    absent: set[str] = field(default_factory=set)
    age: int | None = None  # Given before it was asked for.
    introduction: str | None = None  # Likewise her own name, or "" if it was not caught.
    heard_name: HeardName = field(default_factory=HeardName)
    proposed: str | None = None  # The name of one who has just had a lesson.
    computers: int | None = None  # For this game alone.
    was_unheard: bool = False  # The name that was just given may be one that it cannot hear.
    page: int = 0  # Of the names or the games.
    rematch: bool = False
    joining: bool = False  # The last of `humans` joins the game in progress, or its players.
    earlier: "tuple[SetupForm, Family] | None" = None  # Before the last answer, for "undo".

    def copy(self) -> "SetupForm":
        earlier = self.earlier and (self.earlier[0].copy(), self.earlier[1])
        return replace(self, humans=[*self.humans], absent={*self.absent}, earlier=earlier)


@dataclass
class Picking:
    """How far picking by sound has got."""

    options: tuple[Option, ...] = ()
    offers: int = 0  # How many have been passed over.
    by_noise: bool = False  # The pick may be the room's, unlike one by the button or a word.
    refused_by_noise: bool = False
    invited: bool = False  # She was told to clap, or last picked by noise, so one clap starts it.
    after_miss: bool = False  # It began because she was not understood.
    doubts: int = 0  # Noises that turned out to be the room's.
    too_noisy: bool = False  # Only a noise that stands out will do.
    warned: bool = False  # She has been told so, at this question or an earlier one.

    @property
    def option(self) -> Option:
        return self.options[self.offers % len(self.options)]


@dataclass
class Teaching:
    """How far a lesson has got. With no pupil, a child is saying her name for the first time."""

    pupil: Player | None = None
    by_offer: bool = False
    was_declined: bool = False
    has_begun: bool = False
    queue: tuple[str, ...] = ()  # The rest of this round.
    passed: frozenset[str] = frozenset()  # Words that are left for another lesson.
    failures: int = 0  # Words in a row that could not be learnt.
    guesses: tuple[str, ...] = ()  # At her name.

    # Of the word in hand:
    attempts: tuple[Example, ...] = ()
    best: tuple[Example, ...] = ()  # The most of those that agree.
    like: str = ""  # Another word that it sounded like.
    tries: int = 0
    clashes: int = 0
    silences: int = 0

    @property
    def words(self) -> str:
        return self.queue[0]

    def begin(self, queue: tuple[str, ...]) -> None:
        self.queue, self.has_begun, self.like = queue, True, ""
        self.attempts = self.best = ()
        self.tries = self.clashes = self.silences = 0


class Exhibit(NamedTuple):
    kind: str
    name: str


@dataclass
class Shelf:
    """The toys, or the animals, that she is going through."""

    name: str = ""  # Where its lines are filed.
    exhibits: tuple[Exhibit, ...] = ()
    owners: Mapping[Exhibit, str] = field(default_factory=dict)  # When several boxes are open.
    first: int = 0  # Of those last shown.
    in_hand: Exhibit | None = None
    dips: int = 0  # Those picked for her by noises, since she last named one.
    plays: int = 0


class Confirmed(NamedTuple):
    """An example from play, which goes again if she takes her answer back."""

    position: object
    player: Player
    example: Example


def _is_robots_own(line: Line) -> bool:
    return line.robot is not None and line.key.startswith(f"{OWN_LINES}.")


class FullScene:
    """The Scene that a game is given, and the rest, which only the shared states use."""

    def __init__(
        self, content: Content, surroundings: Surroundings, request: Request, saved: Snapshot
    ) -> None:
        self.content = content
        self.surroundings = surroundings
        self.request = request
        self.family = saved.family
        self.last_match = saved.match and replace(saved.match)
        self.saved_state = saved.state
        self.counters = saved.counters.copy() if saved.match else Counters()
        self.next_seed = request.seed or 0
        self.form = SetupForm(request.game)

        self.question: Question | None = None  # The topic's, which stays open during a repair.
        self.told: tuple[Part, ...] = ()  # What was said before it.
        self.speaking = False

        self.heard: Recognition = Talk()
        self.noise = Noise()
        self.attempt = Attempt()
        self.notice: Notice | None = None
        self.code = ""  # For pairing a phone.
        self.guess = Unsure("", "")  # What "Did you say ...?" is about.
        self.picking = Picking()
        self.teaching = Teaching()
        self.shelf = Shelf()
        self.misses: dict[str | None, tuple[bool, ...]] = {}  # Of each talker's last few answers.
        self.offered: set[str | None] = set()  # Those offered a lesson since it woke.
        self.confirmed: tuple[Confirmed, ...] = ()
        self.curfew = Curfew()
        self.reason: Line | None = None  # For the limit that she has just been told of.
        self.is_stale = False  # A grown-up has changed something that the match does not yet show.
        self.has_new_company = False  # And has said, since it began, that others are playing.
        self.draft = Draft()
        self.machine = Interpreter(content.chart, self)
        self._audible: dict[tuple[Player, frozenset[str]], bool] = {}

    def copy(self) -> "FullScene":
        """Nothing that is done to the one changes the other."""
        other = copy.copy(self)
        for name in ("last_match", "picking", "teaching", "shelf", "misses", "offered", "curfew"):
            setattr(other, name, copy.copy(getattr(self, name)))
        other.counters, other.form, other.draft = self.counters.copy(), self.form.copy(), Draft()
        other.machine = self.machine.copy(other)
        return other

    @property
    def match(self) -> Match[Any, Any]:
        if self.last_match is None:
            raise LookupError("no game has been started")
        return self.last_match

    @property
    def game(self) -> Game[Any, Any]:
        return self.content.menu[self.match.setup.variant].game

    @property
    def entry(self) -> MenuEntry:
        return self.content.entry_for(self.match.setup.variant, self.match.setup.options)

    @property
    def _loaded(self) -> LoadedGame:
        return self.content.games[self.game.name]

    @property
    def unfinished(self) -> bool:
        return self.last_match is not None and self.game.outcome(self.match.position) is None

    @property
    def computers(self) -> int | None:
        """How many were asked for in the next game."""
        return self.request.computers if self.form.computers is None else self.form.computers

    @property
    def children(self) -> tuple[Player, ...]:
        """Those in the last game, and those who are waiting for the next."""
        return (*self.match.setup.humans, *self.match.waiting)

    @property
    def winners(self) -> list[Player]:
        outcome = self.last_match and self.game.outcome(self.match.position)
        return [self.match.setup.players[seat] for seat in outcome.winners] if outcome else []

    @property
    def in_repair(self) -> bool:
        return Tag.TOPIC not in self.machine.here.tags

    @property
    def topic(self) -> Vertex:
        """Where the machine last rested, repairs apart."""
        return self.machine.last(Tag.TOPIC) or self.machine.here

    @property
    def game_is_bookmarked(self) -> bool:
        bookmark = self.machine.last(Tag.BOOKMARK)
        return bookmark is not None and Tag.GAME in bookmark.tags

    @property
    def intent(self) -> str | None:
        return self.heard.intent if isinstance(self.heard, Understood) else None

    @property
    def slots(self) -> Slots:
        return self.heard.slots if isinstance(self.heard, Understood) else {}

    @property
    def excused(self) -> bool:
        return self.draft.excused

    @property
    def is_loose(self) -> bool:
        """What is being handled is only a reading of her words, to which she has not agreed."""
        return isinstance(self.heard, Understood) and self.heard.loose and not self.draft.agreed

    @property
    def is_seated(self) -> bool:
        """A game is being played, or is paused, or has just ended, or waits for a lesson."""
        if Tag.LESSON in self.topic.tags and (bookmark := self.machine.last(Tag.BOOKMARK)):
            return bool({Tag.GAME, Tag.GAME_OVER} & bookmark.tags)
        is_paused = Tag.PAUSED in self.topic.tags and self.game_is_bookmarked
        return is_paused or bool({Tag.GAME, Tag.GAME_OVER} & self.topic.tags)

    @property
    def pieces(self) -> Pieces:
        return self._loaded.pieces_for(self.match.setup.options)

    @property
    def moment(self) -> Moment:
        """The clock is read once for each event, so that a rule's guard and action agree."""
        self.draft.moment = self.draft.moment or self.surroundings.clock.read()
        return self.draft.moment

    @property
    def timing(self) -> Timing:
        return self.surroundings.timing

    @property
    def can(self) -> Capabilities:
        return self.surroundings.can

    @property
    def household(self) -> Household:
        return self.surroundings.household

    def snapshot(self) -> Snapshot:
        match, bookmark = self.last_match and replace(self.match), self.machine.last(Tag.BOOKMARK)
        state = bookmark.path if bookmark else None
        return Snapshot(self.family, match, state, self.counters.copy())

    def words(self, value: Value) -> str:
        """In the wording that was last used. A name by itself is given as it is written."""
        say_as = self._say_as if isinstance(value, Line) else {}
        return self.content.lines.words(value, self.counters.wordings, say_as)

    def can_hear(self, player: Player) -> bool:
        """A name that is also a command, such as No, would be obeyed."""
        if self.can.learns and OWN_NAME in self.family.voice(player):
            return True
        playing = [self.game] if self.last_match else []
        games = frozenset(game.name for game in (*self.content.built_in, *playing))
        if (player, games) not in self._audible:
            self._audible[player, games] = any(
                self.surroundings.can_hear(form)
                and not self.content.grammar.is_command(form, games)
                for form in player.forms
            )
        return self._audible[player, games]

    def voiced(self, part: Line | Part, *, vary: bool) -> Part:
        """Ready for a station: a line in words, and a sound with its file."""
        if isinstance(part, Line) and part.robot:
            uses = self.counters.wordings
            uses[part.key] = uses.get(part.key, -1) + vary
            # Each game starts somewhere else among them, or the first would be heard in all.
            start = chance(self.match.setup.seed, part.key).getrandbits(16)
            return self.in_wording(part, start + uses[part.key])
        if isinstance(part, Line):
            lines = self.content.lines
            return Say(
                (lines.vary if vary else lines.words)(part, self.counters.wordings, self._say_as)
            )
        if isinstance(part, Sound) and not isinstance(part, PieceSound):
            return replace(part, file=self._loaded.sounds[part.name])
        if not isinstance(part, Part):
            raise TypeError(f"{part!r} cannot be said, since it is not a Line")
        return part

    def in_wording(self, line: Line, number: int) -> Say:
        """Where there is only one voice, a robot's own words need its name."""
        lines = self.content.lines
        text = lines.words(line, {lines.key_of(line): number}, self._say_as)
        if self.can.sounds or not line.robot:
            return Say(text, line.robot)
        if _is_robots_own(line):
            name = self.content.computer_name(line.robot)
            text = lines.words(Line("robot_says", player=name, words=text), {})
        return Say(text)

    def _is_used_up(self, part: Line | Part) -> bool:
        if not (isinstance(part, Line) and _is_robots_own(part)):
            return False
        said = self.counters.wordings.get(part.key, -1) + 1
        return said >= len(self.content.lines.wordings[part.key])

    @property
    def sounds_in_settings(self) -> str:
        return "few" if self.surroundings.few_sounds else "all"

    @property
    def wants_few_sounds(self) -> bool:
        has_turned = self.family.sounds_instead_of == self.sounds_in_settings
        return self.surroundings.few_sounds != (has_turned and self.may_change("sounds"))

    def may_change(self, what: str) -> bool:
        return what not in self.surroundings.locked

    def sounds_of(self, kind: str, *names: str) -> tuple[Sound, ...]:
        return () if self.wants_few_sounds else tuple(self.content.sound(kind, n) for n in names)

    @property
    def _say_as(self) -> dict[str, str]:
        return self.household.say_as

    def own_or_shared(self, key: str) -> str:
        """The key of the game's own line of this name, where it has one."""
        own = f"{self.game.name}.{key}"
        return own if self.content.lines.gaps(own) is not None else key

    def say(self, *speech: Line | Part) -> None:
        self.draft.speech += [self.voiced(p, vary=True) for p in speech if not self._is_used_up(p)]

    def ask_in_full(self) -> None:
        self.draft.asking = Asking.IN_FULL

    def ask_briefly(self) -> None:
        self.draft.asking = Asking.BRIEFLY

    def checkpoint(self, move: str) -> Checkpoint[Any]:
        climbs = {each.id: each.climb for each in self.match.setup.players if each.climb}
        return Checkpoint(self.match.position, move, climbs)

    def set_climb(self, seat: int, climb: Climb) -> None:
        players = [*self.match.setup.players]
        players[seat] = players[seat].on(climb)
        self.match.setup = replace(self.match.setup, players=tuple(players))
        self.family = self.family.with_profile(players[seat], climb=climb)

    def allow_undo(self, move: Line | None = None) -> None:
        here = self.checkpoint(self.words(move) if move else "")
        self.match.history, self.match.undone = (*self.match.history, here)[-UNDO_DEPTH:], ()
        self.counters.just_moved = True

    def note_deed(self, player: Player | None, deed: Line) -> None:
        noted = Deed(player.id if player else None, self.words(deed))
        self.match.deeds = (*self.match.deeds, noted)[-_DEEDS_KEPT:]

    def change(
        self, position: object, change: str, seat: int | None = None, deed: Line | None = None
    ) -> None:
        match = self.match
        match.position = position
        player = None if seat is None else match.setup.players[seat]
        if player:
            match.undone = ()
        if deed:
            self.note_deed(player, deed)
        table = self.table(change, player)
        if not self._loaded.built_in:
            json.dumps(table.to_json())  # It raises now, where the plugin can still be given up.
        self.draft.tables.append(table)

    def table(self, change: str, player: Player | None = None) -> Table:
        name = player.name if player else None
        return Table(self.match.setup.variant, change, name, self.game.table(self.match))

    def end_practice(self, seat: int) -> None:
        match, player = self.match, self.match.setup.players[seat]
        match.learners = tuple(each for each in match.learners if each != player.id)
        taught = {*self.family.profile(player).taught, match.setup.variant}
        self.family = self.family.with_profile(player, taught=tuple(sorted(taught)))
