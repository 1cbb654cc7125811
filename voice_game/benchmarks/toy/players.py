"""Children who forget and children who listen, game after game."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.games.children import Child, Sitting, play_out
from voice_game.benchmarks.games.figures import credit
from voice_game.benchmarks.games.kinds import BASIC, NAMES, Playroom
from voice_game.core.players import Level
from voice_game.core.request import Request
from voice_game.core.turn import Say
from voice_game.games.cadomino.layout import CHAIN_LENGTH, follow
from voice_game.settings.schema import Settings

_LAPSES = 0.1
_SETTLING = 10  # Games.


def _words(sitting: Sitting) -> str:
    return " ".join(part.text for part in sitting.turn.speech if isinstance(part, Say))


class Forgetful(Child):
    def __init__(self, span: int, seed: int) -> None:
        super().__init__(NAMES[0], 0, seed)
        self._span = span

    def _follow_chain(self, sitting: Sitting) -> str:
        table, choices = sitting.tables[-1].position, sitting.prompt.choices
        read, colour = tuple(map(tuple, table["read"])), table["card"]["colour"]
        ends = [n for pair in read for n in pair if table["animals"][n]["colour"] == colour]
        ours = follow(table["card"]["animal"], read)
        others = [follow(end, read)[::-1] for end in ends if end != ours[-1]]
        step = next((at for at, name in enumerate(ours) if name in choices), None)
        is_reminded = "Now stop on" in _words(sitting)
        load, chain = len(ends) + (step is None) + (step is None and not is_reminded), ours
        for _ in range(1 if step else CHAIN_LENGTH):
            if self._mind.random() > (1 - _LAPSES) * min(self._span / load, 1):
                chain = self._mind.choice([ours, *others])
        return chain[step] if step else f"found it {chain[-1]}"


class Guesser(Child):
    def _choose(self, sitting: Sitting) -> str:
        question = sitting.dialogue.scene.question
        assert question
        return f"play {self._mind.choice(question.in_order).slots['dog']}"


class Listener(Guesser):
    def _choose(self, sitting: Sitting) -> str:
        wanted = re.search(r"(?<=wants )\w+|doghouse(?= is an extra go)", _words(sitting))
        return f"play {wanted[0]}" if wanted else super()._choose(sitting)


def _games(child: Child, age: int, game: str, count: int) -> Iterator[Sitting]:
    """Started by voice, and then played again and again. The first few are left out."""
    room = Playroom(Settings.model_validate({"players": [{"name": child.name, "age": age}]}))
    sitting = Sitting(room.content, room.settings, Request(seed=age))
    for words in ("yes", game, "skip the practice"):
        sitting.say(words)
    for number in range(count):
        play_out(sitting, [child])
        if number >= _SETTLING:
            yield sitting
        sitting.ending = None
        for kept in (sitting.tables, sitting.changes, sitting.events, sitting.turns):
            kept.clear()
        sitting.say("play again")


def on_the_ladder(span: int, games: int) -> list[Figure]:
    calls: list[tuple[int, bool]] = []
    wins = []
    for sitting in _games(Forgetful(span, span), 6, "find the presents", games):
        hers = (table for table in sitting.tables if table.player == NAMES[0])
        calls += [(table.position["rung"], table.change == "right") for table in hers]
        wins.append(credit(sitting, NAMES[0]))
    ((rung, times),) = Counter(rung for rung, _ in calls).most_common(1)
    there, title = 100 * fmean(right for its, right in calls if its == rung), f"Span of {span}"
    return [
        Figure(f"{title}: usual rung", rung),
        Figure(f"{title}: cards on it", 100 * times / len(calls), "%"),
        Figure(f"{title}: right on it", there, "%", at_least=70, at_most=90),
        Figure(f"{title}: right in all", 100 * fmean(right for _, right in calls), "%", 90, 70),
        Figure(f"{title}: games won", 100 * fmean(wins), "%"),
    ]


def listener_and_guesser(games: int) -> list[Figure]:
    room = Playroom()

    wins = 0.0
    for game in range(games):
        seed, seat = divmod(game, 2)
        children = [(Listener if s == seat else Guesser)(NAMES[s], s, seed) for s in range(2)]
        wins += credit(play_out(room.seat(BASIC, seed, level=Level.EASY), children), NAMES[seat])
    share, name = 100 * wins / games, "Easy Doggone: listening beats guessing"
    return [Figure(name, share, "%", at_least=58, baseline=100 - share)]


def against_a_robot(games: int) -> list[Figure]:
    children = {"guesses": Guesser(NAMES[0], 0, 0), "listens": Listener(NAMES[0], 0, 0)}
    return [
        Figure(
            f"Easy Doggone: games won against a robot, if she {how}",
            100 * fmean(credit(each, child.name) for each in _games(child, 4, "dogs", games)),
            "%",
        )
        for how, child in children.items()
    ]
